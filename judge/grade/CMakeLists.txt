find_library(xlsx_library xlsxwriter REQUIRED)
judge_module(grade USES judge_report ${xlsx_library})
