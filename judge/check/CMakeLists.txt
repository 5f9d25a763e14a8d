pkg_check_modules(check_libraries REQUIRED IMPORTED_TARGET GLOBAL re2)
judge_module(check HOT USES judge_sandbox)
# Private: its -pthread would keep the other modules from sharing the precompiled headers.
target_link_libraries(judge_check PRIVATE PkgConfig::check_libraries)
