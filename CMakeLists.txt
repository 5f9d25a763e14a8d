cmake_minimum_required(VERSION 3.22)
project(judge VERSION 1.0.0 LANGUAGES C CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "judge needs Linux. On Windows, use WSL2.")
endif()

option(BUILD_TESTING "Build the test suite" ON)
option(JUDGE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(JUDGE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(JUDGE_WERROR "Treat warnings as errors" OFF)
option(JUDGE_HARDEN "Build with the hardening that Ubuntu's compiler applies by default" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

include(cmake/Hardening.cmake)
include(cmake/Modules.cmake)
include(cmake/Embed.cmake)

if(BUILD_TESTING)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  enable_testing()
endif()

add_subdirectory(judge)
include(cmake/Install.cmake)
