// Linked with AddressSanitizer and --wrap. LeakSanitizer needs ptrace, so this keeps count of the
// blocks that the program's own code allocates, and at its very end describes those that are left.

#define _GNU_SOURCE  // for RTLD_NEXT
#include <dlfcn.h>
#include <sanitizer/asan_interface.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming): the sanitizer and the linker choose these names
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, size_t),
                                              void (*on_free)(const volatile void*));
size_t __sanitizer_get_allocated_size(const volatile void* memory);
extern void* __libc_stack_end;

enum { kFirstCapacity = 1 << 12, kMostDescribed = 24 };

// A freed block keeps its place, with a number of 0.
struct Block {
    uintptr_t address;
    uint64_t number;
};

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

static void* counted(void* memory) {
    lock();
    if (2 * used >= capacity) {
        make_room();
    }
    if (memory != NULL) {
        *place_of((uintptr_t)memory) = (struct Block){(uintptr_t)memory, ++allocations};
        ++used;
    }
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

#define WRAP(name, parameters, arguments)                 \
    __attribute__((weak)) void* __real_##name parameters; \
    void* __wrap_##name parameters {                      \
        return counted(__real_##name arguments);          \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void* memory, size_t size), (memory, size))
WRAP(strdup, (const char* text), (text))
WRAP(_Znwm, (size_t size), (size))
WRAP(_Znam, (size_t size), (size))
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

// exit() skips the destructors of local variables, so what they still hold is no leak. A return
// from main() does not come here.
void exit(int status) {
    const uintptr_t* frame = __builtin_frame_address(0);
    const uintptr_t depth = (uintptr_t)__libc_stack_end - (uintptr_t)frame;
    lock();
    uintptr_t* found = mmap(NULL, capacity * sizeof *found, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (found != MAP_FAILED && gettid() == getpid()) {
        size_t size = 0;
        excuse_blocks(frame, depth / sizeof *frame, found, &size);
        for (size_t next = 0; next < size; ++next) {
            const uintptr_t* block =
                (const uintptr_t*)found[next];  // NOLINT(performance-no-int-to-ptr)
            excuse_blocks(block, __sanitizer_get_allocated_size(block) / sizeof *block, found,
                          &size);
        }
    }
    atomic_flag_clear(&is_busy);
    void (*real_exit)(int) = NULL;
    *(void**)&real_exit = dlsym(RTLD_NEXT, "exit");
    real_exit(status);
    _exit(status);
}

static void say(const char* text) {
    const ssize_t ignored = write(STDOUT_FILENO, text, strlen(text));
    (void)ignored;
}

__attribute__((constructor(101))) static void start_counting(void) {
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

// After the destructors of the program's globals. The earliest first.
__attribute__((destructor(101))) static void describe_leaks(void) {
    if (getenv("JUDGE_LEAKS") == NULL) {
        return;
    }
    say("\n==LEFT OVER\n");
    uint64_t last = 0;
    for (int described = 0; described < kMostDescribed; ++described) {
        const struct Block* next = NULL;
        for (size_t i = 0; i < capacity; ++i) {
            if (blocks[i].number > last && (next == NULL || blocks[i].number < next->number)) {
                next = &blocks[i];
            }
        }
        if (next == NULL) {
            return;
        }
        last = next->number;
        __asan_describe_address((void*)next->address);  // NOLINT(performance-no-int-to-ptr)
    }
}
