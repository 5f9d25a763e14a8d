judge_module(explain USES judge_grade)
