pkg_check_modules(package_libraries REQUIRED IMPORTED_TARGET inih yaml-cpp)
judge_module(problem USES judge_intake PkgConfig::package_libraries)
