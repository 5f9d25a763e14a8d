# The server's main journeys, in Chromium.
add_test(NAME Browser.MainJourneys
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/journeys.py $<TARGET_FILE:judge>)
set_tests_properties(Browser.MainJourneys PROPERTIES
  TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT JUDGE_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
