judge_module(problem USES judge_base)
