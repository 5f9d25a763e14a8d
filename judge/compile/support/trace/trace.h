// Included ahead of a traced program of C or C++. explain/trace/hooks.cpp writes the macros' uses.
// They expand after the program's own macros, so they hold no word that it may have redefined.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum JudgeHook {
    kJudgeCall,    // a function's body starts
    kJudgeStep,    // a statement starts, or a loop's header runs again
    kJudgeRound,   // the header has already run, so what it changed belongs to this step
    kJudgeSettle,  // a block ends, and its variables with it
    kJudgeEnd,     // a function's last brace is reached
    kJudgeFalse,   // a condition came out so
    kJudgeTrue,
};

// `position` is the line of the text that was built, and `assigned` has the names that the
// statement assigns, each between blanks. It gives 1 for kJudgeTrue, and else 0.
int judge_hook(int site, int file, int line, const char* assigned, int position, void* frame,
               enum JudgeHook hook);
void judge_unset(const volatile void* variable, unsigned long size);

#ifdef __cplusplus
}
#define JUDGE_IS_FOLDED __builtin_is_constant_evaluated()
#define JUDGE_IS_PLAIN(item) __is_trivially_constructible(__typeof__(item))
#else
#define JUDGE_IS_FOLDED 0
#define JUDGE_IS_PLAIN(item) 1
#endif

#define JUDGE_AT(hook, ...) \
    (JUDGE_IS_FOLDED ? 0 : judge_hook(__VA_ARGS__, __LINE__, __builtin_dwarf_cfa(), hook))
#define JUDGE_TEST(...) \
    ? (JUDGE_IS_FOLDED || JUDGE_AT(kJudgeTrue, __VA_ARGS__)) : JUDGE_AT(kJudgeFalse, __VA_ARGS__)
// Taking its address also makes the compiler report each read of it.
#define JUDGE_UNSET(variable, item)                     \
    (JUDGE_IS_FOLDED || !JUDGE_IS_PLAIN(item) ? (void)0 \
                                              : judge_unset(&(variable), sizeof(variable)))
