judge_module(grade USES judge_report)
