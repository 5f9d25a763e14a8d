pkg_check_modules(databases REQUIRED IMPORTED_TARGET sqlite3>=3.35 libpq>=12 libutf8proc)
judge_module(store USES judge_term PkgConfig::databases)
judge_tests_on_postgres(store "StoreTest.*:DatabaseTest.*")
