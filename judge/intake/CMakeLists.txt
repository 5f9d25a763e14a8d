judge_module(intake USES judge_syntax)
