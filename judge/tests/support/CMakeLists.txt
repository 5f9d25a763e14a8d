# What the tests of several modules share.
add_library(judge_testing STATIC postgres.cpp process.cpp temp_folder.cpp)
target_link_libraries(judge_testing PUBLIC judge_base)
judge_target(judge_testing -O0)
