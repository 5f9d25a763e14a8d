judge_module(check HOT USES judge_sandbox)
