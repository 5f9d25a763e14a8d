pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
judge_module(web USES judge_worker judge_author judge_exchange judge_grade judge_lms
  PkgConfig::microhttpd)

file(GLOB_RECURSE site_files CONFIGURE_DEPENDS pages/*.html assets/*)
find_file(katex_script katex.min.js PATHS /usr/share/javascript/katex REQUIRED)
find_path(codemirror lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
set(editor_files lib/codemirror.js lib/codemirror.css mode/clike/clike.js mode/python/python.js
  addon/edit/matchbrackets.js)
list(TRANSFORM editor_files PREPEND ${codemirror}/)
judge_embed(judge_web web::site_files ${site_files} ${katex_script} ${editor_files})
if(BUILD_TESTING)
  target_compile_definitions(web_test PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/tests")
endif()
judge_tests_on_postgres(web "-Schema1.*:HttpServerTest.*")

# Debian 12's dtl has an error in a template that nothing uses, and GCC looks there from 15 on.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  target_compile_options(judge_web PRIVATE -Wno-template-body)
endif()
