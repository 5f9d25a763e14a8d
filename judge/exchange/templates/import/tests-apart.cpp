// These tests count. Those in @FILE@ are the student's to change, so they never run.
#pragma push_macro("TEST")
#pragma push_macro("TEST_CASE")
#pragma push_macro("SCENARIO")
#undef TEST
#undef TEST_CASE
#undef SCENARIO
#define JUDGE_JOINED(name, number) name##number
#define JUDGE_UNUSED(number) [[maybe_unused]] static void JUDGE_JOINED(judge_unused_, number)()
#define TEST(...) JUDGE_UNUSED(__COUNTER__)
#define TEST_CASE(...) JUDGE_UNUSED(__COUNTER__)
#define SCENARIO(...) JUDGE_UNUSED(__COUNTER__)
#include "@FILE@"
#pragma pop_macro("TEST")
#pragma pop_macro("TEST_CASE")
#pragma pop_macro("SCENARIO")
