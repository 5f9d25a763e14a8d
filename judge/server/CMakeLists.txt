pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
judge_module(server USES judge_store judge_author judge_classroom PkgConfig::microhttpd)
