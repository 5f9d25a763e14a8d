// Sees the program's calls, reads, writes and allocations. It is built as for ThreadSanitizer, and
// these functions stand in for that runtime. trace.wraps lists those of the library that are
// wrapped.

#include <printf.h>
#include <stdarg.h>

// The compiler, the linker and glibc choose the names.
// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)

// Runs the statement as the tracer, if this is the program's own work.
#define AS_TRACER(statement)     \
    if (is_watching) {           \
        const int error = errno; \
        is_watching = false;     \
        statement;               \
        is_watching = true;      \
        errno = error;           \
    }

// Only a whole scalar with a name is told of: a struct may be copied with parts that are unset.
static void read_unset(char* address, size_t size, bool is_told) {
    char bytes[kLongestName];
    struct Text name = {bytes, 0, sizeof bytes};
    struct Part part = is_recording && is_told && frame_count > 1
                           ? variable_holding(address, true, &name)
                           : (struct Part){0};
    while (part.type != NULL && part.type->kind >= kArray) {
        part = part_within(part, address, &name);
    }
    if (part.type != NULL && part.address == address && part.type->size == size) {
        add(&records, "[\"unset\",");
        add_quoted(&records, "", name.bytes, name.size);
        add(&records, "]\n");
    }
    make_zero(address, size);
}

static void before_read(char* address, size_t size) {
    if ((unsigned char)*address == kPoison) {
        AS_TRACER(is_poisoned(address, size) ? read_unset(address, size, true) : (void)0)
    }
}

static void before_write(const void* address, size_t size) {
    AS_TRACER(set_marks(address, size, kUnmarked))
}

// The compiler's own fillings are in declarations, which assign a name, or in the library.
static void before_fill(const void* address, unsigned char byte, size_t size) {
    const struct Frame* frame = &frames[frame_count - 1];
    sets_poison_itself |= is_watching && byte == kPoison && frame != frames &&
                          frame->depth == native_depth && strcmp(frame->assigned, " ") == 0;
    before_write(address, size);
}

// The library is about to look for the end of a text.
static void before_text(const void* text, bool is_told) {
    if (is_watching && text != NULL) {
        char* end = (char*)text;
        AS_TRACER(end += length_of_text(end, kMostPoisoned);
                  is_readable(end, 1) && is_poisoned(end, 1) ? read_unset(end, 1, is_told)
                                                             : (void)0)
    }
}

static void before_format(const char* format, va_list given) {
    enum { kMostArguments = 32 };
    int types[kMostArguments];
    if (!is_watching || strchr(format, 's') == NULL) {
        return;
    }
    va_list arguments;
    va_copy(arguments, given);
    const size_t count = parse_printf_format(format, kMostArguments, types);
    for (size_t at = 0; at < smaller(count, kMostArguments); ++at) {
        if (types[at] == PA_STRING) {
            before_text(va_arg(arguments, char*), strchr(format, '.') == NULL);
        } else if (types[at] ==
                   (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) {  // NOLINT(bugprone-branch-clone)
            (void)va_arg(arguments, long double);
        } else if (types[at] == PA_DOUBLE) {
            (void)va_arg(arguments, double);
        } else {
            (void)va_arg(arguments, long);
        }
    }
    va_end(arguments);
}

void judge_unset(const volatile void* variable, unsigned long size) {
    AS_TRACER(poison((char*)variable, size))
}

void __tsan_init(void) {}

void __tsan_func_entry(void) {
    native_depth += is_watching;
}

void __tsan_func_exit(void) {
    AS_TRACER(frame_count > 1 && frames[frame_count - 1].depth == native_depth ? leave(false)
                                                                               : (void)0;
              --native_depth)
}

#define ACCESSES(size)                                          \
    void __tsan_read##size(char* address) {                     \
        before_read(address, size);                             \
    }                                                           \
    void __tsan_write##size(char* address) {                    \
        if (has_zeroed || (unsigned char)*address == kPoison) { \
            before_write(address, size);                        \
        }                                                       \
    }
ACCESSES(1);
ACCESSES(2);
ACCESSES(4);
ACCESSES(8);
ACCESSES(16);

void __tsan_read_range(void) {}

void __tsan_write_range(char* address, size_t size) {
    before_write(address, size);
}

void __tsan_vptr_update(void) {}

#define ATOMIC(bits, name, builtin)                                                         \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t* at, uint##bits##_t value) { \
        return builtin(at, value, __ATOMIC_SEQ_CST);                                        \
    }
#define EXCHANGE(bits, strength)                                                                   \
    int __tsan_atomic##bits##_compare_exchange_##strength(uint##bits##_t* at, uint##bits##_t* old, \
                                                          uint##bits##_t value) {                  \
        return __atomic_compare_exchange_n(at, old, value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    }
#define ATOMICS(bits)                                               \
    uint##bits##_t __tsan_atomic##bits##_load(uint##bits##_t* at) { \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);               \
    }                                                               \
    ATOMIC(bits, store, __atomic_exchange_n)                        \
    ATOMIC(bits, exchange, __atomic_exchange_n)                     \
    ATOMIC(bits, fetch_add, __atomic_fetch_add)                     \
    ATOMIC(bits, fetch_sub, __atomic_fetch_sub)                     \
    ATOMIC(bits, fetch_and, __atomic_fetch_and)                     \
    ATOMIC(bits, fetch_or, __atomic_fetch_or)                       \
    ATOMIC(bits, fetch_xor, __atomic_fetch_xor) EXCHANGE(bits, strong) EXCHANGE(bits, weak)
ATOMICS(8);
ATOMICS(16);
ATOMICS(32);
ATOMICS(64);

void __tsan_atomic_thread_fence(void) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(void) {}

// These replace glibc's for the libraries too, unless the program has its own.
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* former, size_t size);
void __libc_free(void* address);

__attribute__((weak)) void* malloc(size_t size) {
    char* address = __libc_malloc(size);
    if (address != NULL) {
        AS_TRACER(note_allocation(address, size); poison(address, size))
    }
    return address;
}

__attribute__((weak)) void* calloc(size_t count, size_t size) {
    char* address = __libc_calloc(count, size);
    if (address != NULL) {
        AS_TRACER(note_allocation(address, count * size))
    }
    return address;
}

static void note_move(const char* former, char* address, size_t size) {
    const struct Block* block = block_at(former);
    const size_t kept = block != NULL ? smaller(block->size, size) : former != NULL ? size : 0;
    note_release(former);
    note_allocation(address, size);
    poison(address + kept, size - kept);
}

__attribute__((weak)) void* realloc(void* former, size_t size) {
    char* address = __libc_realloc(former, size);
    if (address != NULL) {
        AS_TRACER(note_move(former, address, size))
    }
    return address;
}

__attribute__((weak)) void free(void* address) {
    AS_TRACER(note_release(address))
    __libc_free(address);
}

// All their arguments and results travel in integer registers. Those of C++ are weak, as C has
// none.
#define WRAPPED(name, before)                                                      \
    void* __real_##name(void* a, void* b, void* c, void* d) __attribute__((weak)); \
    void* __wrap_##name(void* a, void* b, void* c, void* d) {                      \
        before;                                                                    \
        return __real_##name(a, b, c, d);                                          \
    }
#define READS_FIRST before_text(a, true)
#define READS_SECOND before_text(b, true)
// These may stop before the end.
#define READS_SOME before_text(a, false), before_text(b, false)
WRAPPED(strlen, READS_FIRST)
WRAPPED(puts, READS_FIRST)
WRAPPED(fputs, READS_FIRST)
WRAPPED(strdup, READS_FIRST)
WRAPPED(strrchr, READS_FIRST)
WRAPPED(strchr, before_text(a, false))
WRAPPED(atoi, before_text(a, false))
WRAPPED(strcpy, READS_SECOND)
WRAPPED(strncpy, before_text(b, false))
WRAPPED(strcat, (READS_FIRST, READS_SECOND))
WRAPPED(strncat, (READS_FIRST, before_text(b, false)))
WRAPPED(strcmp, (READS_SOME))
WRAPPED(strncmp, (READS_SOME))
WRAPPED(strstr, (READS_SOME))
WRAPPED(strtok, (READS_SOME))
WRAPPED(_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc, READS_SECOND)  // cout << text
WRAPPED(memcpy, before_write(a, (size_t)c))
WRAPPED(memmove, before_write(a, (size_t)c))
WRAPPED(fread, before_write(a, (size_t)b*(size_t)c))
WRAPPED(memset, before_fill(a, (unsigned char)(uintptr_t)b, (size_t)c))
WRAPPED(_ZNSirsERs, before_write(b, 2))  // cin >> short
WRAPPED(_ZNSirsERt, before_write(b, 2))
WRAPPED(_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_, before_write(b, 1))  // >> char
WRAPPED(exit, AS_TRACER(settle()))
WRAPPED(_exit, end_records(false))

#define PRINTS(call)                  \
    va_list arguments;                \
    va_start(arguments, format);      \
    before_format(format, arguments); \
    const int count = call;           \
    va_end(arguments);                \
    return count

int __wrap_printf(const char* format, ...) {
    PRINTS(vprintf(format, arguments));
}

int __wrap_fprintf(FILE* file, const char* format, ...) {
    PRINTS(vfprintf(file, format, arguments));
}

int __wrap_sprintf(char* text, const char* format, ...) {
    PRINTS(vsprintf(text, format, arguments));
}

// What was read may look like poison. The mark of a value's first byte is the one that counts.
#define SCANS(call)                                \
    va_list arguments;                             \
    va_start(arguments, format);                   \
    const int count = call;                        \
    va_end(arguments);                             \
    va_start(arguments, format);                   \
    for (int at = 0; at < count; ++at) {           \
        before_write(va_arg(arguments, void*), 1); \
    }                                              \
    va_end(arguments);                             \
    return count
#define SCANNERS(standard)                                                        \
    int __wrap___##standard##_scanf(const char* format, ...) {                    \
        SCANS(vscanf(format, arguments));                                         \
    }                                                                             \
    int __wrap___##standard##_fscanf(FILE* file, const char* format, ...) {       \
        SCANS(vfscanf(file, format, arguments));                                  \
    }                                                                             \
    int __wrap___##standard##_sscanf(const char* text, const char* format, ...) { \
        SCANS(vsscanf(text, format, arguments));                                  \
    }
SCANNERS(isoc99)
SCANNERS(isoc23)

// ios::sync_with_stdio(). While the streams stay on C's files, those tell how far they are.
bool __wrap__ZNSt8ios_base15sync_with_stdioEb(void) {
    return true;
}

// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
