// Follows the calls and the lines, and decides which steps are recorded.

#include <limits.h>
#include <malloc.h>
#include <signal.h>
#include <time.h>

enum { kStoppedStatus = 124, kStepsBetweenChecks = 1024, kRoomForEnd = 2 << 20 };

struct Site {
    int file;
    int line;
    size_t runs;
    size_t outcomes[2];
};

// std::uncaught_exceptions(), where the program is one of C++.
extern int uncaught_exceptions(void) __asm__("_ZSt19uncaught_exceptionsv") __attribute__((weak));

static size_t head_steps;
static size_t tail_start;
static size_t most_bytes;
static size_t most_steps;
static size_t most_milliseconds;
static size_t most_output;

static struct Table sites;
static size_t steps;
static size_t recorded_until;  // the step after the last one that was recorded
static size_t tail_offset;     // in the records
static bool is_recording;
static bool has_ended;
static size_t native_depth;

static size_t setting(const char* name) {
    const char* text = getenv(name);
    return text != NULL ? strtoul(text, NULL, 10) : 0;
}

// Ahead of the constructors of the program's globals, which may take steps.
__attribute__((constructor(101))) static void start_tracing(int count, char** arguments) {
    char* window = getenv("JUDGE_TRACE");
    FILE* file = window != NULL ? fopen("support/out/trace", "w+e") : NULL;
    if (file == NULL) {
        return;
    }
    head_steps = strtoul(window, &window, 10);
    tail_start = strtoul(window, &window, 10);
    most_bytes = strtoul(window, &window, 10);
    most_steps = setting("JUDGE_STEPS");
    most_milliseconds = setting("JUDGE_MILLISECONDS");
    most_output = setting("JUDGE_OUTPUT");
    records.capacity = 2 * most_bytes + kRoomForEnd;
    if (ftruncate(fileno(file), (off_t)records.capacity) != 0 ||
        (records.bytes = mmap(NULL, records.capacity, PROT_READ | PROT_WRITE, MAP_SHARED,
                              fileno(file), 0)) == MAP_FAILED) {
        syscall(SYS_exit_group, EXIT_FAILURE);
    }
    fclose(file);
    open_program();
    note_allocation((char*)arguments, (size_t)count * sizeof *arguments);  // so argv is an array
    // A page that could once be read must stay so.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    is_watching = true;
}

static void add_place(const char* record, int file, int line) {
    add_name(&records, "[", record);
    add_number(&records, ",", (unsigned)file);
    add_number(&records, ",", (unsigned)line);
}

// A framework's own process takes no steps, and must not write over what its child recorded.
static void end_records(bool is_stopped) {
    if (has_ended || steps == 0) {
        return;
    }
    has_ended = true;
    is_watching = false;
    // The tracer itself may have crashed in the middle of one.
    while (records.size != 0 && records.bytes[records.size - 1] != '\n') {
        records.bytes[--records.size] = '\0';
    }
    is_recording ? record_streams() : (void)fflush(stdout);
    for (size_t at = 0; at < sites.capacity; ++at) {
        const struct Site* site = sites.slots[at].value;
        if (site != NULL && site->runs != 0) {
            add_place("runs", site->file, site->line);
            add_number(&records, ",", site->runs);
            add(&records, "]\n");
        } else if (site != NULL && site->outcomes[0] + site->outcomes[1] != 0) {
            add_place("tests", site->file, site->line);
            add_number(&records, ",", site->outcomes[1]);
            add_number(&records, ",", site->outcomes[0]);
            add(&records, "]\n");
        }
    }
    add_number(&records, "[\"end\",", steps);
    add(&records, is_stopped ? ",true]\n" : ",false]\n");
}

__attribute__((destructor(101))) static void end_with_program(void) {
    end_records(false);
}

static void end_with_signal(int number) {
    end_records(false);
    raise(number);
}

static void watch_for_crashes(void) {
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    const struct sigaction action = {.sa_handler = end_with_signal,
                                     .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t at = 0; at < sizeof fatal / sizeof *fatal; ++at) {
        sigaction(fatal[at], &action, NULL);
    }
}

static bool is_past_allowance(void) {
    if (steps % (is_recording ? 16 : kStepsBetweenChecks) == 0) {
        struct timespec used;
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
        const size_t milliseconds = (size_t)(used.tv_sec * 1000 + used.tv_nsec / 1000000);
        // Slow looks must leave time to reach the end.
        head_steps = 2 * milliseconds > most_milliseconds ? 0 : head_steps;
        if (milliseconds > most_milliseconds ||
            lseek(STDOUT_FILENO, 0, SEEK_CUR) > (off_t)most_output) {
            return true;
        }
    }
    return steps >= most_steps || frame_count > kMaxCallDepth;
}

// Records what the innermost call has done since its last hook.
static void settle(void) {
    struct Frame* frame = &frames[frame_count - 1];
    if (is_recording && frame != frames) {
        record_changes(frame->assigned, false);
    }
    frame->assigned = "";
}

static void record_gap(void) {
    ++stretch;
    add_number(&records, "[\"skip\",", steps - recorded_until);
    add(&records, "]\n");
    for (struct Frame* frame = frames + 1; frame < frames + frame_count; ++frame) {
        frame->told_count = 0;
        add_place("frame", frame->file, frame->line);
        add_name(&records, ",", scope_of(frame)->function);
        add(&records, "]\n");
    }
    if (frame_count > 1) {
        record_changes("", true);
    }
}

static void count_step(struct Site* site) {
    if (is_past_allowance()) {
        end_records(true);
        syscall(SYS_exit_group, kStoppedStatus);
    }
    tail_offset = steps <= tail_start ? records.size : tail_offset;
    const bool was_recording = is_recording || steps == 0;
    is_recording =
        steps >= tail_start
            ? (was_recording || steps == tail_start) && records.size - tail_offset < most_bytes
            : was_recording && steps < head_steps && records.size < most_bytes;
    if (is_recording && !was_recording) {
        record_gap();
    }
    ++steps;
    ++site->runs;
    recorded_until = is_recording ? steps : recorded_until;
}

static int exceptions_in_flight(void) {
    return uncaught_exceptions != NULL ? uncaught_exceptions() : 0;
}

static void enter(struct Site* site, const char* base, uintptr_t code) {
    if (frame_count == 1) {
        watch_for_crashes();
    } else if (is_recording) {
        frames[frame_count - 1].is_leaving |=
            *scope_of(&(struct Frame){base, code})->function == '~';
        record_changes("", false);
    }
    forget_stack_below(base);
    count_step(site);
    struct Frame* frame = &frames[frame_count++];
    *frame = (struct Frame){base,
                            code,
                            .assigned = "",
                            .site = INT_MAX,
                            .file = site->file,
                            .line = site->line,
                            .depth = native_depth,
                            .exceptions = exceptions_in_flight(),
                            .told = frame->told,
                            .told_room = frame->told_room};
    if (is_recording) {
        add_place("call", site->file, site->line);
        add_name(&records, ",", scope_of(frame)->function);
        add(&records, "]\n");
    }
}

static void leave(bool is_abrupt) {
    struct Frame* frame = &frames[frame_count - 1];
    frame->is_leaving = true;
    if (is_recording) {
        const struct Scope* scope = scope_of(frame);
        const bool may_end = !scope->has_result || strcmp(scope->function, "main") == 0;
        const bool is_thrown = is_abrupt || exceptions_in_flight() > frame->exceptions;
        record_changes("", false);
        if (!is_thrown) {
            record_variables(frame, "", NULL);  // `return ++count;`
        }
        add_name(&records, "[\"return\",",
                 is_thrown                                ? "thrown"
                 : scope->has_result && !frame->is_at_end ? "value"
                 : may_end                                ? "void"
                                                          : "nothing");
        add(&records, "]\n");
    }
    --frame_count;
}

// Statements that follow each other on a line are one step.
static void start_line(struct Frame* frame, struct Site* site, int number) {
    const bool is_new = site->line != frame->line || number <= frame->site;
    frame->site = number;
    if (!is_new) {
        return;
    }
    count_step(site);
    frame->line = site->line;
    if (is_recording) {
        add_place("line", site->file, site->line);
        add(&records, "]\n");
        record_ends_of_scopes(frame);
    }
}

int judge_hook(int site, int file, int line, const char* assigned, int position, void* frame,
               enum JudgeHook hook) {
    if (!is_watching) {
        return hook == kJudgeTrue;
    }
    is_watching = false;
    const int error = errno;
    const uintptr_t code = (uintptr_t)__builtin_return_address(0) - 1;
    struct Site* counted = entry_of(&sites, (uint64_t)site, (uint64_t)file, sizeof *counted);
    counted->file = file;
    counted->line = line;
    while (frame_count > 1 &&
           frames[frame_count - 1].base < (const char*)frame + (hook == kJudgeCall)) {
        leave(true);  // by longjmp
    }
    if (frames[frame_count - 1].base != frame) {
        enter(counted, frame, code);
    }
    struct Frame* call = &frames[frame_count - 1];
    native_depth = call->depth;
    call->code = code;
    call->position = position;
    call->is_at_end = hook == kJudgeEnd;
    call->is_leaving = false;
    if (hook != kJudgeRound) {
        settle();
    }
    if (hook == kJudgeStep || hook == kJudgeRound) {
        start_line(call, counted, site);
        call->assigned = assigned;
    } else if (hook == kJudgeTrue || hook == kJudgeFalse) {
        ++counted->outcomes[hook == kJudgeTrue];
        if (is_recording) {
            add(&records, hook == kJudgeTrue ? "[\"test\",true]\n" : "[\"test\",false]\n");
        }
    }
    errno = error;
    is_watching = true;
    return hook == kJudgeTrue;
}
