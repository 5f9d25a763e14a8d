#pragma once

// Finds the grid in a traced run's input, and the variables that can be drawn on it. It goes by
// shapes and values alone, and leaves out whatever could be read in two ways.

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
        kCell,   // one cell
    };

    // A cell, by its place in InputGrid::cells.
    struct Entry {
        size_t cell = 0;
        explain::Value value;  // of a table. It is never an object

        bool operator==(const Entry&) const = default;
    };

    // From this step on. Of a table these are the cells that changed, and else all of them.
    struct Change {
        size_t step = 0;
        bool exists = true;
        std::vector<Entry> entries;
    };

    Kind kind = Kind::kTable;
    std::string name;  // "dist", "maze.seen", or a function's
    std::vector<Change> changes;
};

struct Board {
    InputGrid grid;
    size_t origin = 0;  // the number that the program gives its first row and its first column
    std::vector<Layer> layers;
};

// None if the input has no grid.
std::optional<Board> find_board(const explain::Trace& trace);

}  // namespace judge::report
