judge_module(classroom USES judge_report)
