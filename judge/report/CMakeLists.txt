pkg_check_modules(report_libraries REQUIRED IMPORTED_TARGET pugixml libcmark-gfm)
find_library(cmark_extensions cmark-gfm-extensions REQUIRED)
find_path(mustache_headers kainjow/mustache.hpp REQUIRED)
judge_module(report USES judge_term PkgConfig::report_libraries ${cmark_extensions})
target_include_directories(judge_report SYSTEM PRIVATE ${mustache_headers})

file(GLOB templates CONFIGURE_DEPENDS html/templates/*)
judge_embed(judge_report report::page_templates ${templates})
