# How a folder of judge/ becomes a library and a test program.

function(judge_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion
    # Designated initializers leave fields at their defaults on purpose.
    -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>
    # GCC 12 reports overlaps inside std::string that do not exist (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    # Later ones take the content of an empty std::optional for an uninitialised value.
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>>:-Wno-maybe-uninitialized>
    $<$<BOOL:${JUDGE_WERROR}>:-Werror>)
endfunction()

# `level` applies when no CMAKE_BUILD_TYPE is set. Most of the judge waits on other processes, so
# optimising it fully would only lengthen a newcomer's first build.
function(judge_target target level)
  judge_warnings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/judge)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  if(NOT CMAKE_BUILD_TYPE)
    target_compile_options(${target} PRIVATE ${level})
  endif()
  if(JUDGE_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(JUDGE_SANITIZE)
    target_compile_options(${target} PRIVATE
      -O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
      # The instrumentation makes GCC see uninitialised values inside the standard library.
      $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    # With 32 bits of address randomisation, a PIE may land where older sanitizers put their heap.
    target_link_options(${target} PRIVATE -fsanitize=address,undefined -no-pie)
  endif()
endfunction()

# Reading the libraries' headers once saves about a fifth of the build. A target can share them only
# if it is compiled at the same `level`. That of the tests, -O0, has GoogleTest too.
function(judge_precompile target level)
  set(shared judge_headers${level})
  if(NOT TARGET ${shared})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(${shared} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    judge_target(${shared} ${level})
    set_target_properties(${shared} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(${shared} PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
    target_precompile_headers(${shared} PRIVATE <algorithm> <chrono> <condition_variable>
      <filesystem> <functional> <map> <mutex> <optional> <set> <span> <thread> <variant>
      <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
    if(level STREQUAL -O0)
      target_link_libraries(${shared} PRIVATE GTest::gmock)
      target_precompile_headers(${shared} PRIVATE <gtest/gtest.h>)
    endif()
  endif()
  target_precompile_headers(${target} REUSE_FROM ${shared})
endfunction()

# judge_module(NAME [HOT] [USES libraries...]) builds judge_NAME from the sources in and below
# the folder, and NAME_test from the *_test.cpp files.
function(judge_module name)
  cmake_parse_arguments(arg "HOT" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  # The folders named here hold other programs.
  list(FILTER sources EXCLUDE REGEX "(_test|^main)\\.cpp$|^(probe|supervisor|support|templates|tests)/")
  add_library(judge_${name} STATIC ${sources})
  judge_target(judge_${name} $<IF:$<BOOL:${arg_HOT}>,-O2,-O1>)
  if(NOT arg_HOT)
    judge_precompile(judge_${name} -O1)
  endif()
  target_link_libraries(judge_${name} PUBLIC ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY judge_modules judge_${name})
  judge_tests(${name} judge_${name})
endfunction()

function(judge_tests name)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
  if(NOT BUILD_TESTING OR NOT tests)
    return()
  endif()
  add_executable(${name}_test ${tests})
  judge_target(${name}_test -O0)
  judge_precompile(${name}_test -O0)
  target_link_libraries(${name}_test PRIVATE ${ARGN} judge_testing GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600)
endfunction()

# Runs those of a module's tests again, on PostgreSQL.
function(judge_tests_on_postgres name filter)
  if(BUILD_TESTING)
    add_test(NAME Postgres.${name} COMMAND ${name}_test --gtest_filter=${filter})
    set_tests_properties(Postgres.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT JUDGE_TEST_POSTGRES=1)
  endif()
endfunction()
