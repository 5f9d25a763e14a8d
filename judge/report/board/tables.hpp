#pragma once

#include <set>

#include "report/board/histories.hpp"

namespace judge::report {

// A cell that a line named or changed, by the program's own numbers.
struct Touch {
    size_t step = 0;
    long row = 0;
    long col = 0;
};

// Layer::kOffGrid if there is none.
size_t cell_of(const InputGrid& grid, size_t origin, long row, long col);

struct GridTables {
    size_t origin = 0;
    std::set<size_t> numbers;  // among the histories; one that never changes has no layer
    std::vector<Layer> layers;
    std::vector<Touch> touches;  // in order
};

// Those of the tables that are of the grid, and the cells of them that lines name. None if the
// program has its columns first, or its tables disagree on where the grid starts.
std::optional<GridTables> tables_on(const InputGrid& grid, const Histories& histories);

}  // namespace judge::report
