judge_module(grade USES judge_problem judge_compile judge_check)
