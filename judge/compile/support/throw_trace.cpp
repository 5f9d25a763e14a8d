// Linked into the checked build of a lab. It prints the stack at each throw, the standard library's
// too. The sanitizer has taken __cxa_throw for itself, so this takes the step before that.

#include <dlfcn.h>

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the runtime's names
extern "C" {

void __sanitizer_print_stack_trace();

void* __cxa_allocate_exception(std::size_t size) noexcept {
    __sanitizer_print_stack_trace();
    return reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_NEXT, __func__))(size);
}
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
