// Linked with AddressSanitizer and --wrap. LeakSanitizer needs ptrace, so this keeps count of the
// blocks that the program's own code allocates, and at its very end lists the lines that allocated
// those that are left. That list and the sanitizer's report go to a file, apart from the output.

#define _GNU_SOURCE  // for RTLD_NEXT
#include <dlfcn.h>
#include <fcntl.h>
#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

// NOLINTBEGIN(readability-identifier-naming): the sanitizer and the linker choose these names
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, size_t),
                                              void (*on_free)(const volatile void*));
size_t __sanitizer_get_allocated_size(const volatile void* memory);
int __sanitizer_get_ownership(const volatile void* memory);
extern void* __libc_stack_end;
extern char __executable_start[], etext[];

enum { kFirstCapacity = 1 << 12, kMostFrames = 32 };

// A freed block keeps its place, with a number of 0.
struct Block {
    uintptr_t address;
    uint64_t number;
    void* caller;  // the sanitizer's trace loses it, if the C library allocated for it
};

static int report = -1;
static pid_t first_process;
static struct Block* blocks;
static size_t capacity;
static size_t used;
static uint64_t allocations;
static atomic_flag is_busy = ATOMIC_FLAG_INIT;

static void lock(void) {
    while (atomic_flag_test_and_set(&is_busy)) {
    }
}

static struct Block* place_of(uintptr_t address) {
    size_t at = (size_t)((address * 0x9E3779B97F4A7C15ULL) >> 32) % capacity;
    while (blocks[at].address != 0 && blocks[at].address != address) {
        at = (at + 1) % capacity;
    }
    return &blocks[at];
}

static void make_room(void) {
    struct Block* old = blocks;
    const size_t old_capacity = capacity;
    size_t live = 0;
    for (size_t i = 0; i < old_capacity; ++i) {
        live += old[i].number != 0;
    }
    capacity = 4 * live + kFirstCapacity;
    blocks = mmap(NULL, capacity * sizeof *blocks, PROT_READ | PROT_WRITE,
                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (blocks == MAP_FAILED) {
        abort();
    }
    for (size_t i = 0; i < old_capacity; ++i) {
        if (old[i].number != 0) {
            *place_of(old[i].address) = old[i];
        }
    }
    used = live;
    munmap(old, old_capacity * sizeof *blocks);
}

static void* counted(void* memory, void* caller) {
    // A program may have a function of its own by one of the wrapped names.
    if (!__sanitizer_get_ownership(memory)) {
        return memory;
    }
    lock();
    if (2 * used >= capacity) {
        make_room();
    }
    *place_of((uintptr_t)memory) = (struct Block){(uintptr_t)memory, ++allocations, caller};
    ++used;
    atomic_flag_clear(&is_busy);
    return memory;
}

static void on_malloc(const volatile void* memory, size_t size) {
    (void)memory;
    (void)size;
}

static void on_free(const volatile void* memory) {
    lock();
    if (capacity != 0) {
        place_of((uintptr_t)memory)->number = 0;
    }
    atomic_flag_clear(&is_busy);
}

// leaks.wraps has a --wrap for each of these. `block` may use `result` and the parameters.
#define WRAP_AS(Result, name, parameters, arguments, block) \
    __attribute__((weak)) Result __real_##name parameters;  \
    Result __wrap_##name parameters {                       \
        Result result = __real_##name arguments;            \
        counted(block, __builtin_return_address(0));        \
        return result;                                      \
    }
#define WRAP(name, parameters, arguments) WRAP_AS(void*, name, parameters, arguments, result)

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void* memory, size_t size), (memory, size))
WRAP(reallocarray, (void* memory, size_t count, size_t size), (memory, count, size))
WRAP(aligned_alloc, (size_t step, size_t size), (step, size))
WRAP(memalign, (size_t step, size_t size), (step, size))
WRAP(valloc, (size_t size), (size))
WRAP(strdup, (const char* text), (text))
WRAP(strndup, (const char* text, size_t size), (text, size))
WRAP(wcsdup, (const wchar_t* text), (text))
WRAP(_Znwm, (size_t size), (size))
WRAP(_Znam, (size_t size), (size))
WRAP(_ZnwmRKSt9nothrow_t, (size_t size, void* tag), (size, tag))
WRAP(_ZnwmSt11align_val_t, (size_t size, size_t step), (size, step))
WRAP(_ZnwmSt11align_val_tRKSt9nothrow_t, (size_t size, size_t step, void* tag), (size, step, tag))
WRAP(_ZnamRKSt9nothrow_t, (size_t size, void* tag), (size, tag))
WRAP(_ZnamSt11align_val_t, (size_t size, size_t step), (size, step))
WRAP(_ZnamSt11align_val_tRKSt9nothrow_t, (size_t size, size_t step, void* tag), (size, step, tag))
WRAP_AS(void*, realpath, (const char* path, char* given), (path, given), given ? NULL : result)
WRAP_AS(void*, getcwd, (char* given, size_t size), (given, size), given ? NULL : result)
WRAP_AS(int, posix_memalign, (void** memory, size_t step, size_t size), (memory, step, size),
        result == 0 ? *memory : NULL)
WRAP_AS(ssize_t, getline, (char** line, size_t* size, FILE* file), (line, size, file), *line)
WRAP_AS(ssize_t, getdelim, (char** line, size_t* size, int end, FILE* file),
        (line, size, end, file), *line)
WRAP_AS(ssize_t, __getdelim, (char** line, size_t* size, int end, FILE* file),
        (line, size, end, file), *line)
WRAP_AS(int, vasprintf, (char** text, const char* format, va_list values), (text, format, values),
        result >= 0 ? *text : NULL)

int __wrap_asprintf(char** text, const char* format, ...) {
    va_list values;
    va_start(values, format);
    const int size = vasprintf(text, format, values);
    va_end(values);
    counted(size >= 0 ? *text : NULL, __builtin_return_address(0));
    return size;
}

void __asan_on_error(void) {
    if (report >= 0) {
        __sanitizer_set_report_fd((void*)(intptr_t)report);  // NOLINT(performance-no-int-to-ptr)
    }
}
// NOLINTEND(readability-identifier-naming)

// Each block that the words point to counts as freed, and is added to `found`.
static void excuse_blocks(const uintptr_t* words, size_t count, uintptr_t* found, size_t* size) {
    for (size_t i = 0; i < count; ++i) {
        // new[] may keep the array's length before it.
        for (uintptr_t before = 0; before <= 16; before += 8) {
            struct Block* block = place_of(words[i] - before);
            if (block->number != 0) {
                block->number = 0;
                found[(*size)++] = block->address;
            }
        }
    }
}

// The same for all that those blocks lead to. `found` has room for every block.
static void excuse_reachable(const uintptr_t* words, size_t count, uintptr_t* found) {
    size_t size = 0;
    excuse_blocks(words, count, found, &size);
    for (size_t next = 0; next < size; ++next) {
        const uintptr_t* block =
            (const uintptr_t*)found[next];  // NOLINT(performance-no-int-to-ptr)
        excuse_blocks(block, __sanitizer_get_allocated_size(block) / sizeof *block, found, &size);
    }
}

static void restore_numbers(const uintptr_t* numbers) {
    for (size_t i = 0; i < capacity; ++i) {
        blocks[i].number = numbers[i];
    }
}

// How few blocks lead to all of those that are left. A search cannot reach the start of a later
// one, so when the starts are tried again from the last, none is counted that another leads to.
static size_t count_structures(void) {
    uintptr_t* found = mmap(NULL, 3 * capacity * sizeof *found, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (found == MAP_FAILED) {
        return 0;
    }
    uintptr_t* starts = found + capacity;
    uintptr_t* numbers = starts + capacity;
    for (size_t i = 0; i < capacity; ++i) {
        numbers[i] = blocks[i].number;
    }
    size_t count = 0;
    for (size_t i = 0; i < capacity; ++i) {
        if (blocks[i].number != 0) {
            starts[count++] = blocks[i].address;
            excuse_reachable(&blocks[i].address, 1, found);
        }
    }
    restore_numbers(numbers);
    size_t structures = 0;
    while (count-- > 0) {
        structures += place_of(starts[count])->number != 0;
        excuse_reachable(&starts[count], 1, found);
    }
    restore_numbers(numbers);
    return structures;
}

// exit() skips the destructors of local variables, so what they still hold is no leak. A return
// from main() does not come here.
void exit(int status) {
    const uintptr_t* frame = __builtin_frame_address(0);
    const uintptr_t depth = (uintptr_t)__libc_stack_end - (uintptr_t)frame;
    lock();
    uintptr_t* found = mmap(NULL, capacity * sizeof *found, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (capacity != 0 && found != MAP_FAILED && gettid() == getpid()) {
        excuse_reachable(frame, depth / sizeof *frame, found);
    }
    atomic_flag_clear(&is_busy);
    void (*real_exit)(int) = NULL;
    *(void**)&real_exit = dlsym(RTLD_NEXT, "exit");
    real_exit(status);
    _exit(status);
}

// Says where in the source a call is, if it is the program's and was not described before.
static void describe_call(void* call, char* is_described) {
    const uintptr_t at = (uintptr_t)call - (uintptr_t)__executable_start;
    if (at < (uintptr_t)etext - (uintptr_t)__executable_start && !is_described[at]) {
        is_described[at] = 1;
        char places[8192] = "";  // one for each function that is inlined there
        __sanitizer_symbolize_pc(call, "%s:%l", places, sizeof places - 1);
        for (const char* place = places; *place != '\0'; place += strlen(place) + 1) {
            dprintf(report, "#0 %s in -\n", place);
        }
    }
}

static int by_age(const void* one, const void* other) {
    const uint64_t first = ((const struct Block*)one)->number;
    const uint64_t second = ((const struct Block*)other)->number;
    return (first > second) - (first < second);
}

__attribute__((constructor(101))) static void start_counting(void) {
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    first_process = getpid();
    const char* path = getenv("JUDGE_REPORT");
    if (path != NULL) {
        report = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        unsetenv("JUDGE_REPORT");
    }
}

// After the destructors of the program's globals. The earliest block comes first, with its
// innermost call. As no call is described twice, a driver's many blocks cannot crowd one out.
__attribute__((destructor(101))) static void describe_leaks(void) {
    if (report < 0 || getpid() != first_process) {
        return;
    }
    lock();
    const size_t structures = count_structures();
    struct Block* left = blocks;
    size_t count = 0;
    for (size_t i = 0; i < capacity; ++i) {
        if (left[i].number != 0) {
            left[count++] = left[i];
        }
    }
    blocks = NULL;
    capacity = used = 0;
    atomic_flag_clear(&is_busy);
    if (count != 0) {
        qsort(left, count, sizeof *left, by_age);
    }
    char* is_described = calloc((uintptr_t)etext - (uintptr_t)__executable_start, 1);
    dprintf(report, "\n==LEFT OVER\n%zu %zu\n", count, structures);
    for (size_t i = 0; i < count; ++i) {
        void* trace[kMostFrames];
        int thread = 0;
        void* block = (void*)left[i].address;  // NOLINT(performance-no-int-to-ptr)
        const size_t depth = __asan_get_alloc_stack(block, trace, kMostFrames, &thread);
        describe_call(left[i].caller, is_described);
        for (size_t frame = 0; frame < depth; ++frame) {
            describe_call(trace[frame], is_described);
        }
    }
    free(is_described);
}
