judge_module(author USES judge_explain)
