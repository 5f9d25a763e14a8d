#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// Each target defines this.
void fuzz(std::string_view bytes);

inline void require(bool holds, const char* property) {
    if (!holds) {
        std::fprintf(stderr, "It is not true that %s.\n", property);
        std::abort();
    }
}

// Removes the first byte and returns it, for a target that has a choice to make.
inline unsigned take_choice(std::string_view& bytes) {
    if (bytes.empty()) {
        return 0;
    }
    const auto choice = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return choice;
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
