# Tests of the maze problems: their shared kit, and the reference solutions against brute force.
get_filename_component(course_dir "${CMAKE_CURRENT_SOURCE_DIR}/../../.." ABSOLUTE)
set(reference_dir "${CMAKE_CURRENT_BINARY_DIR}/references")

add_executable(mazes_test checkers_test.cpp hints_test.cpp inputs_test.cpp mutations_test.cpp
    pictures_test.cpp references_test.cpp shrinker_test.cpp)
target_compile_features(mazes_test PRIVATE cxx_std_20)
target_include_directories(mazes_test PRIVATE "${course_dir}" "${course_dir}/judge")
target_compile_definitions(mazes_test PRIVATE REFERENCE_DIR="${reference_dir}")
target_link_libraries(mazes_test PRIVATE judge_explain GTest::gtest_main)
judge_warnings(mazes_test)

foreach(problem all-paths bfs-path dfs-path min-steps solvability)
    set(target reference-${problem})
    add_executable(${target} "${course_dir}/solutions/${problem}/reference.cpp")
    target_compile_features(${target} PRIVATE cxx_std_20)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${problem}
        RUNTIME_OUTPUT_DIRECTORY "${reference_dir}")
    judge_warnings(${target})
    add_dependencies(mazes_test ${target})
endforeach()

gtest_discover_tests(mazes_test)
