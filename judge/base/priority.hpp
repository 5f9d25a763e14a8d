#pragma once

#include <unistd.h>

namespace judge {

// On Linux this holds for the calling thread, and the threads and processes that it starts. The
// step is small, lest busy pages starve a program until it passes its wall-clock limit.
inline void yield_to_pages() {
    constexpr int kStep = 5;
    [[maybe_unused]] const int niceness = ::nice(kStep);
}

}  // namespace judge
