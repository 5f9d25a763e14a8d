pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
find_library(cctz_library cctz REQUIRED)
judge_module(server
  USES judge_store judge_author judge_grade PkgConfig::microhttpd ${cctz_library})

file(GLOB site_files CONFIGURE_DEPENDS templates/*)
find_file(katex_script katex.min.js PATHS /usr/share/javascript/katex REQUIRED)
judge_embed(judge_server site_files ${site_files} ${katex_script})
if(BUILD_TESTING)
  target_compile_definitions(server_test PRIVATE SERVER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
