find_package(CLI11 REQUIRED)
judge_module(cli USES judge_exchange judge_web CLI11::CLI11)
# CLI11 is large, and optimising it buys nothing.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

add_executable(judge main.cpp)
judge_target(judge -O1)
target_link_libraries(judge PRIVATE judge_cli)
set_target_properties(judge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Cached results go by the build id. The linker's own would cover the built-in exercises too, and
# then adding a test to one of them would discard every result. This one covers the code alone.
get_property(modules GLOBAL PROPERTY judge_modules)
set(code ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
foreach(module IN LISTS modules)
  list(APPEND code $<TARGET_FILE:${module}>)
endforeach()
set(build_id ${CMAKE_CURRENT_BINARY_DIR}/build-id.txt)
add_custom_command(OUTPUT ${build_id}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${code}" -DOUTPUT=${build_id}
    -P ${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake
  DEPENDS main.cpp ${modules} COMMENT "Hashing the code" VERBATIM)
target_sources(judge PRIVATE ${build_id})
set_property(TARGET judge APPEND PROPERTY LINK_DEPENDS ${build_id})
# Given as a library, it comes after the plain --build-id and so wins.
target_link_libraries(judge PRIVATE "-Wl,\"@${build_id}\"")
