pkg_check_modules(check_libraries REQUIRED IMPORTED_TARGET GLOBAL re2)
judge_module(check HOT USES judge_sandbox PkgConfig::check_libraries)
