judge_module(engine USES judge_problem judge_compile judge_check judge_input_format)
# RE2's -pthread would keep this module from sharing the precompiled headers.
target_include_directories(judge_engine SYSTEM PRIVATE ${check_libraries_INCLUDE_DIRS})
target_link_libraries(judge_engine PRIVATE ${check_libraries_LINK_LIBRARIES})
judge_embed(judge_engine engine::rule_checkers
  ../compile/support/Rules.java ../compile/support/rules.py)
