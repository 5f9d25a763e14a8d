// Linked into C and C++ programs with --wrap=main. It runs main() on a stack as large as the memory
// limit, which a hard `ulimit -s` cannot shrink, and names the two commonest causes of SIGSEGV.

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

// The linker chooses these two names.
int __real_main(int argc, char** argv, char** envp);  // NOLINT(readability-identifier-naming)
int __wrap_main(int argc, char** argv, char** envp);  // NOLINT(readability-identifier-naming)

// So wide that even a huge local array lands in it.
static const size_t guard_size = SIZE_MAX > UINT32_MAX ? (size_t)(64ULL << 30) : 64 << 20;
static const uintptr_t null_page_size = 4096;

static char* guard;
static int argument_count;
static char** arguments;
static char** environment;

static void explain_fault(int number, siginfo_t* fault, void* context) {
    (void)context;
    const uintptr_t address = (uintptr_t)fault->si_addr;
    // The judge takes a fault without such a mark for one that `ulimit -s` may have caused.
    const char* cause = "\n*** segmentation fault ***\n";
    if (fault->si_code == SEGV_MAPERR && address < null_page_size) {
        cause = "\n*** null pointer ***\n";
    } else if (fault->si_code == SEGV_ACCERR && address - (uintptr_t)guard < guard_size) {
        cause = "\n*** stack overflow ***\n";
    }
    const ssize_t ignored = write(STDERR_FILENO, cause, strlen(cause));
    (void)ignored;
    raise(number);
}

static void watch_for_faults(void) {
    static char signal_stack[64 << 10];
    const stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    const struct sigaction action = {.sa_sigaction = explain_fault,
                                     .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    sigaltstack(&stack, NULL);
    sigaction(SIGSEGV, &action, NULL);
}

static void run_main(void) {
    exit(__real_main(argument_count, arguments, environment));
}

int __wrap_main(int argc, char** argv, char** envp) {
    argument_count = argc;
    arguments = argv;
    environment = envp;
    const char* limit = getenv("JUDGE_MEMORY_MIB");
    const size_t size = limit != NULL ? (size_t)strtoul(limit, NULL, 10) << 20 : 0;
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    guard = mmap(NULL, guard_size + size, PROT_NONE, flags, -1, 0);
    // MAP_GROWSDOWN marks it as a stack for the supervisor, and keeps huge pages out of it.
    ucontext_t context;
    if (guard != MAP_FAILED &&
        mmap(guard + guard_size, size, PROT_READ | PROT_WRITE,
             flags | MAP_FIXED | MAP_STACK | MAP_GROWSDOWN, -1, 0) != MAP_FAILED &&
        getcontext(&context) == 0) {
        watch_for_faults();
        context.uc_stack = (stack_t){.ss_sp = guard + guard_size, .ss_size = size};
        context.uc_link = NULL;
        makecontext(&context, run_main, 0);
        setcontext(&context);
    }
    // Under `ulimit -v` there may be no room for the mapping; the ordinary stack must do.
    return __real_main(argc, argv, envp);
}
