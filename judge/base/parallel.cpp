#include "base/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <thread>
#include <vector>

#include "base/interrupt.hpp"

namespace judge {

unsigned available_cores() {
    cpu_set_t cores;
    if (::sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return std::max(1U, std::thread::hardware_concurrency());
    }
    return static_cast<unsigned>(CPU_COUNT(&cores));
}

void parallel_for(size_t count, unsigned jobs, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    std::once_flag first_failure;
    std::exception_ptr failure;
    const auto drain = [&] {
        try {
            for (size_t index = 0; (index = next++) < count;) {
                throw_if_interrupted();
                work(index);
            }
        } catch (...) {
            next = count;
            std::call_once(first_failure, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> threads;
        for (size_t i = 1; i < std::min<size_t>(jobs, count); ++i) {
            threads.emplace_back(drain);
        }
        drain();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace judge
