# Static and never instrumented: the supervisor's size is the floor of every memory reading.
file(GLOB supervisor_sources CONFIGURE_DEPENDS supervisor/*.cpp)
add_executable(judge-supervisor ${supervisor_sources})
judge_warnings(judge-supervisor)
target_include_directories(judge-supervisor PRIVATE ${PROJECT_SOURCE_DIR}/judge)
target_compile_options(judge-supervisor PRIVATE -O2 -fno-sanitize=all)
target_link_options(judge-supervisor PRIVATE -static -s -fno-sanitize=all LINKER:--gc-sections)
set_target_properties(judge-supervisor PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
judge_module(sandbox USES judge_base PkgConfig::seccomp)
judge_embed(judge_sandbox sandbox_programs ${CMAKE_CURRENT_BINARY_DIR}/judge-supervisor)
add_dependencies(judge_sandbox judge-supervisor)
