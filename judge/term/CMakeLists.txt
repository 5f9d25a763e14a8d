find_library(cctz_library cctz REQUIRED)
judge_module(term USES judge_explain ${cctz_library})
