judge_module(explain USES judge_engine judge_mutate)
