pkg_check_modules(exchange_libraries REQUIRED IMPORTED_TARGET libarchive libsodium pugixml)
include(${PROJECT_SOURCE_DIR}/cmake/Course.cmake)
judge_module(exchange USES judge_report judge_course PkgConfig::exchange_libraries)

file(GLOB templates CONFIGURE_DEPENDS templates/*/*)
judge_embed(judge_exchange exchange::template_files ${templates})

# A package needs the libraries of the system that built it, so a course's CI runs on that system.
cmake_host_system_information(RESULT system QUERY DISTRIB_ID)
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_ID)
if(NOT system MATCHES "^(debian|ubuntu)$" OR NOT release)
  set(system debian)
  set(release 12)
endif()
target_compile_definitions(judge_exchange PRIVATE JUDGE_CI_IMAGE="${system}:${release}")
