judge_module(format USES judge_base)
