judge_module(mutate USES judge_syntax)
judge_embed(judge_mutate mutation_data mutations.json)
