judge_module(syntax USES judge_compile)
judge_embed(judge_syntax syntax::syntax_data syntaxes.json)
