judge_module(worker USES judge_store)
judge_tests_on_postgres(worker "WorkersTest.*")
