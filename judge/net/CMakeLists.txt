pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.66)
judge_module(net USES judge_base PkgConfig::curl)
