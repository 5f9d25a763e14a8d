pkg_check_modules(report_libraries REQUIRED IMPORTED_TARGET pugixml libcmark-gfm)
find_library(cmark_extensions cmark-gfm-extensions REQUIRED)
judge_module(report USES judge_grade PkgConfig::report_libraries ${cmark_extensions})
