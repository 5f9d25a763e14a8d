# The real program, run on tiny courses that the tests write.
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
judge_tests(e2e judge_store PkgConfig::curl)
target_sources(e2e_test PRIVATE tiny_course.cpp)
add_dependencies(e2e_test judge)
target_compile_definitions(e2e_test PRIVATE
  JUDGE_PROGRAM="$<TARGET_FILE:judge>" JUDGE_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
target_compile_definitions(e2e_test PRIVATE JUDGE_CMAKE="${CMAKE_COMMAND}"
  JUDGE_CHECKOUT="${PROJECT_SOURCE_DIR}" JUDGE_BUILD="${PROJECT_BINARY_DIR}")
