// Seeded random numbers (SplitMix64). The distributions of <random> differ between libraries.
//
// Never draw twice among the arguments of one call: their order is up to the compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "grid.hpp"

namespace maze {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t mixed = state_;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
        return mixed ^ (mixed >> 31);
    }

    std::size_t index(std::size_t size) { return next() % size; }

    // Both ends are included.
    int between(int least, int most) {
        return least + static_cast<int>(index(static_cast<std::size_t>(most - least) + 1));
    }

    bool chance(int percent) { return between(1, 100) <= percent; }

    Cell cell_of(const Grid& grid) {
        const int row = between(0, grid.rows() - 1);
        const int col = between(0, grid.cols() - 1);
        return {row, col};
    }

    template <typename Sequence>
    void shuffle(Sequence& items) {
        for (std::size_t count = items.size(); count > 1; --count) {
            std::swap(items[count - 1], items[index(count)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace maze
