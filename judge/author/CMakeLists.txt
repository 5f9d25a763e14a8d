judge_module(author USES judge_explain)
judge_embed(judge_author mutation_data mutations.json)
