judge_module(mutate USES judge_intake)
judge_embed(judge_mutate mutation_data mutations.json)
