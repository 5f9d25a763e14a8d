# Each source is a libFuzzer target; scripts/fuzz runs them. Without JUDGE_FUZZ they are only
# compiled, so that the warnings and clang-tidy cover them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_custom_target(fuzzers)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  set(target fuzz_${name})
  if(JUDGE_FUZZ)
    add_executable(${target} ${source})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT ${source})
  endif()
  judge_target(${target} $<IF:$<BOOL:${JUDGE_FUZZ}>,-O1,-O0>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  add_dependencies(fuzzers ${target})
endforeach()

# Naming a module's files spares the fuzzers a build of the sandbox.
if(JUDGE_FUZZ)
  target_sources(fuzz_compare PRIVATE ../../check/compare.cpp ../../check/describe.cpp
    ../../check/layout.cpp ../../check/pattern.cpp)
  target_sources(fuzz_text PRIVATE ../../problem/tidy.cpp)
  target_sources(fuzz_source PRIVATE ../../syntax/code.cpp ../../syntax/expressions.cpp
    ../../syntax/lexer.cpp ../../syntax/parts.cpp ../../syntax/statements.cpp
    ../../syntax/variables.cpp)
  judge_embed(fuzz_source syntax::syntax_data ../../syntax/syntaxes.json)
endif()
target_link_libraries(fuzz_compare PRIVATE judge_base PkgConfig::check_libraries)
target_link_libraries(fuzz_text PRIVATE judge_base)
target_link_libraries(fuzz_source PRIVATE judge_base)
target_link_libraries(fuzz_input_format PRIVATE judge_input_format)
