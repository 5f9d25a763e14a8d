find_package(CLI11 REQUIRED)
judge_module(cli USES judge_author judge_classroom judge_report CLI11::CLI11)
# CLI11 is large, and optimising it buys nothing.
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

add_executable(judge main.cpp)
judge_target(judge -O1)
target_link_libraries(judge PRIVATE judge_cli)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
