judge_module(intake USES judge_compile)
judge_embed(judge_intake syntax_data syntaxes.json)
