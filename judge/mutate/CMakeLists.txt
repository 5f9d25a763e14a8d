judge_module(mutate USES judge_syntax)
judge_embed(judge_mutate mutate::mutation_data mutations.json)
