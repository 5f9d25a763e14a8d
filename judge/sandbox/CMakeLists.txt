# Static and never instrumented: the supervisor's size is the floor of every memory reading.
file(GLOB supervisor_sources CONFIGURE_DEPENDS supervisor/*.cpp)
add_executable(judge-supervisor ${supervisor_sources})
target_link_options(judge-supervisor PRIVATE -static)
# It is loaded into an interpreter, which may have another C++ library.
add_library(judge-forks MODULE supervisor/library/serve_forks.cpp supervisor/confinement.cpp
  supervisor/landlock.cpp)
target_compile_options(judge-forks PRIVATE -fvisibility=hidden)
target_link_options(judge-forks PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL
  LINKER:-z,now)
foreach(target judge-supervisor judge-forks)
  judge_warnings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/judge)
  target_compile_options(${target} PRIVATE -O1 -fno-sanitize=all)
  target_link_options(${target} PRIVATE -s -fno-sanitize=all LINKER:--gc-sections)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endforeach()

pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp>=2.5)
judge_module(sandbox USES judge_base PkgConfig::seccomp)
judge_embed(judge_sandbox sandbox::sandbox_programs ${CMAKE_CURRENT_BINARY_DIR}/judge-supervisor
  ${CMAKE_CURRENT_BINARY_DIR}/libjudge-forks.so)
add_dependencies(judge_sandbox judge-supervisor judge-forks)

if(BUILD_TESTING)
  add_executable(sandbox-probe probe/probe.cpp)
  judge_warnings(sandbox-probe)
  target_compile_options(sandbox-probe PRIVATE -fno-sanitize=all)
  target_link_options(sandbox-probe PRIVATE -static -s -fno-sanitize=all)
  target_link_libraries(sandbox-probe PRIVATE Threads::Threads)
  add_dependencies(sandbox_test sandbox-probe)
  target_compile_definitions(sandbox_test PRIVATE SANDBOX_PROBE="$<TARGET_FILE:sandbox-probe>")
endif()
