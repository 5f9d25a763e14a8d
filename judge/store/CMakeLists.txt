pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.35)
judge_module(store USES judge_explain PkgConfig::sqlite)
