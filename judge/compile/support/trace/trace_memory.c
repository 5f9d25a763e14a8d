// What is known of the program's memory: what can be read, what is allocated, what was never set.
//
// Memory that was never set holds kPoison. Just before the program reads such a value it is made
// zero, as it most often is in a plain run, so that both runs take the same course.

#include <errno.h>

enum {
    kPoison = 0xFE,  // as GCC's -ftrivial-auto-var-init=pattern has it
    kPage = 4096,
    kMostPoisoned = 8 << 20,
    kHeapAlignment = 16,
};

enum Mark { kUnmarked, kPoisoned, kZeroed };

struct Block {
    size_t size;
    enum { kGone, kLive, kFreed } state;
};

static struct Table mark_pages;
static struct Table readable_pages;
static struct Table blocks;
static bool has_zeroed;
static bool has_freed;
static bool sets_poison_itself;  // by memset
static uint64_t mark_changes;    // which the bytes may not show
static const char* lowest_stack_mark;

// The kernel copies the new mask before it refuses the request, so it tells without a fault.
static bool is_readable(const char* address, size_t size) {
    const uintptr_t start = (uintptr_t)address;
    if (start < kPage || start + size < start) {
        return false;
    }
    for (uintptr_t page = start / kPage; page * kPage < start + size; ++page) {
        if (find_entry(&readable_pages, page, 0) == NULL) {
            syscall(SYS_rt_sigprocmask, -1, page * kPage, NULL, sizeof(uint64_t));
            if (errno == EFAULT) {
                return false;
            }
            entry_of(&readable_pages, page, 0, 1);
        }
    }
    return true;
}

// Null if it cannot be read.
static const char* pointer_at(const char* address) {
    const char* pointer = NULL;
    if (is_readable(address, sizeof pointer)) {
        __builtin_memcpy(&pointer, address, sizeof pointer);
    }
    return pointer;
}

static bool is_filled_with(const char* address, size_t size, unsigned char byte) {
    while (size != 0 && (unsigned char)address[size - 1] == byte) {
        --size;
    }
    return size == 0;
}

static enum Mark mark_at(const char* address) {
    const char* page = find_entry(&mark_pages, (uintptr_t)address / kPage, 0);
    return page != NULL ? (enum Mark)page[(uintptr_t)address % kPage] : kUnmarked;
}

static void set_marks(const char* address, size_t size, enum Mark mark) {
    for (uintptr_t at = (uintptr_t)address, end = at + size; at < end;) {
        const size_t count = smaller(end - at, kPage - at % kPage);
        char* page = mark == kUnmarked ? find_entry(&mark_pages, at / kPage, 0)
                                       : entry_of(&mark_pages, at / kPage, 0, kPage);
        if (page != NULL) {
            mark_changes += !is_filled_with(page + at % kPage, count, (unsigned char)mark);
            memset(page + at % kPage, (int)mark, count);
        }
        at += count;
    }
    // The heap and the globals lie below every stack.
    const char* const top = __builtin_frame_address(0);
    if (mark != kUnmarked && address > top &&
        (lowest_stack_mark == NULL || address < lowest_stack_mark)) {
        lowest_stack_mark = address;
    }
}

// A new call has the stack below `frame` to itself.
static void forget_stack_below(const char* frame) {
    if (lowest_stack_mark != NULL && lowest_stack_mark < frame) {
        set_marks(lowest_stack_mark,
                  smaller((size_t)(frame - lowest_stack_mark), 8 * (size_t)kMostPoisoned),
                  kUnmarked);
        lowest_stack_mark = frame;
    }
}

static void poison(char* address, size_t size) {
    size = smaller(size, kMostPoisoned);
    memset(address, kPoison, size);
    set_marks(address, size, kPoisoned);
}

// No program happens on four such bytes, but it may on one or two.
static bool is_poisoned(const char* address, size_t size) {
    return is_filled_with(address, size, kPoison) &&
           ((size >= 4 && !sets_poison_itself) || mark_at(address) == kPoisoned);
}

static bool is_unset(const char* address, size_t size) {
    return is_poisoned(address, size) ||
           (has_zeroed && is_filled_with(address, size, 0) && mark_at(address) == kZeroed);
}

static void make_zero(char* address, size_t size) {
    memset(address, 0, size);
    set_marks(address, size, kZeroed);
    has_zeroed = true;
}

static const struct Block* block_at(const char* address) {
    const struct Block* block = find_entry(&blocks, (uintptr_t)address, 0);
    return block != NULL && block->state != kGone ? block : NULL;
}

static bool is_freed(const char* address) {
    const struct Block* block = block_at(address);
    return block != NULL && block->state == kFreed;
}

static void note_allocation(char* address, size_t size) {
    for (size_t at = 0; has_freed && at < smaller(size, kMostPoisoned); at += kHeapAlignment) {
        struct Block* former = find_entry(&blocks, (uintptr_t)(address + at), 0);
        if (former != NULL) {
            former->state = kGone;
        }
    }
    struct Block* block = entry_of(&blocks, (uintptr_t)address, 0, sizeof *block);
    *block = (struct Block){size, kLive};
}

static void note_release(const char* address) {
    struct Block* block = find_entry(&blocks, (uintptr_t)address, 0);
    if (block != NULL && block->state == kLive) {
        set_marks(address, smaller(block->size, kMostPoisoned), kUnmarked);
        block->state = kFreed;
        has_freed = true;
    }
}
