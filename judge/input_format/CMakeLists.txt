judge_module(input_format USES judge_base)
