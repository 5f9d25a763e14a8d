pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
find_library(cctz_library cctz REQUIRED)
find_library(xlsx_library xlsxwriter REQUIRED)
judge_module(server
  USES judge_store judge_author judge_grade PkgConfig::microhttpd ${cctz_library} ${xlsx_library})

file(GLOB site_files CONFIGURE_DEPENDS templates/*)
find_file(katex_script katex.min.js PATHS /usr/share/javascript/katex REQUIRED)
find_path(codemirror lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
set(editor_files lib/codemirror.js lib/codemirror.css mode/clike/clike.js mode/python/python.js
  addon/edit/matchbrackets.js addon/edit/closebrackets.js)
list(TRANSFORM editor_files PREPEND ${codemirror}/)
judge_embed(judge_server site_files ${site_files} ${katex_script} ${editor_files})
if(BUILD_TESTING)
  target_compile_definitions(server_test PRIVATE SERVER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
judge_tests_on_postgres(server "SiteTest.*:Term.*:Workspace.*:WorkersTest.*")
