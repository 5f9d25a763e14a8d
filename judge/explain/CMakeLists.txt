judge_module(explain USES judge_engine)
