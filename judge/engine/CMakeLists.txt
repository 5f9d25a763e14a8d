judge_module(engine USES judge_problem judge_compile judge_check judge_input_format)
target_link_libraries(judge_engine PRIVATE PkgConfig::check_libraries)
judge_embed(judge_engine engine::rule_checkers
  ../compile/support/Rules.java ../compile/support/rules.py)
