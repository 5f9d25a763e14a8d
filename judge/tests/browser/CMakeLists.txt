# Journeys through the server's pages, in Chromium.
foreach(journey Week Term Workspace Drafts Editing Player Writing Marking Exam Lms)
  add_test(NAME Browser.${journey}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR} $<TARGET_FILE:judge> ${journey})
  set_tests_properties(Browser.${journey} PROPERTIES
    TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT JUDGE_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()
