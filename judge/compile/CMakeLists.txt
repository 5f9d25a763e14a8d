judge_module(compile USES judge_sandbox)
judge_embed(judge_compile language_files
  languages.json support/Build.java support/probes.sh support/start.c support/start.py)

# The judge compiles this for each toolchain. Building it here too puts it under warnings and lint.
add_library(judge_start OBJECT support/start.c)
judge_warnings(judge_start)
