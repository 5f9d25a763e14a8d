judge_module(engine USES judge_problem judge_compile judge_check)
