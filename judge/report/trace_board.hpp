#pragma once

// Finds the grid in a traced run's input, and the variables that can be drawn on it. It goes by
// shapes and values alone, and leaves out whatever could be read in two ways.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "explain/trace/trace.hpp"

namespace judge::report {

struct InputGrid {
    size_t rows = 0;
    size_t cols = 0;
    std::vector<std::string> cells;  // row by row
};

// The one block of equal rows whose height and width the input states, or else an input that is
// nothing but such a block.
std::optional<InputGrid> find_grid(std::string_view input);

// One variable, or the calls of one function, as something on the grid.
struct Layer {
    enum class Kind {
        kTable,  // a value for each cell
        kSet,    // some cells, in no order
        kQueue,  // some cells, from the front
        kStack,  // from the bottom
        kList,
        kCalls,  // a cell for each call in progress, from the outermost
        kCell,   // the one that the line names, as in `seen[r][c]`, which is the entry's text
    };

    struct Entry {
        size_t cell = 0;   // its place in InputGrid::cells, or kOffGrid
        std::string text;  // of a table. Empty while the cell holds what it started with

        bool operator==(const Entry&) const = default;
    };

    // From this step on. A table's entries are the cells that changed. Any other layer keeps its
    // first `kept` entries, and these follow them.
    struct Change {
        size_t step = 0;
        size_t kept = 0;
        std::vector<Entry> entries;
    };

    static constexpr size_t kOffGrid = SIZE_MAX;

    Kind kind = Kind::kTable;
    std::string name;  // "dist", "maze.seen", or a function's
    std::vector<Change> changes;

    // What it holds after that step. A table's cells are in order, and those with no text left out.
    std::vector<Entry> at(size_t step) const;
};

struct Board {
    InputGrid grid;
    size_t origin = 0;  // the number that the program gives its first row and its first column
    std::vector<Layer> layers;
};

// None if the input has no grid, or the program shows no sign of taking it for one.
std::optional<Board> find_board(const explain::Trace& trace);

}  // namespace judge::report
