pkg_check_modules(jose REQUIRED IMPORTED_TARGET jose>=10)
judge_module(lms USES judge_net judge_store PkgConfig::jose)
