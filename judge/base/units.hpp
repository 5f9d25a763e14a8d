#pragma once

#include <chrono>
#include <cstdint>

namespace judge {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;
using Bytes = std::uint64_t;

constexpr Bytes kKiB = 1024;
constexpr Bytes kMiB = 1024 * kKiB;
constexpr Bytes kGiB = 1024 * kMiB;

using Id = std::int64_t;
using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

inline Timestamp time_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

inline double to_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

inline std::int64_t to_milliseconds(Duration duration) {
    return std::chrono::round<std::chrono::milliseconds>(duration).count();
}

inline Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace judge
