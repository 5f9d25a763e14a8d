#pragma once

// All that might belong on the grid, over a whole trace. Nothing is decided yet.

#include "report/trace_board.hpp"

namespace judge::report {

// A list of rows, or a flat list that is long enough. Only its corner is followed: the grid, and
// two more rows and columns.
struct TableHistory {
    struct Change {
        size_t step = 0;
        bool exists = true;
        std::vector<Layer::Entry> entries;  // by their places in the corner. No text is no value
    };

    std::string name;
    size_t height = 0;  // at most
    size_t width = 0;
    size_t flat_size = 0;
    bool has_grown = false;
    bool has_shrunk = false;
    bool is_cut = false;  // at some step, a part of the corner was not recorded
    std::vector<Change> changes;
};

// A whole number in an item: field "row" of owner "cell".
struct NumberField {
    std::string owner;
    std::string name;
    long value = 0;

    auto operator<=>(const NumberField&) const = default;  // NOLINT(modernize-use-nullptr)
};
using ItemNumbers = std::vector<NumberField>;

// The owners of a lone number's quotient and remainder, by the grid's width and by two more.
constexpr std::string_view kPlainCode = "/";
constexpr std::string_view kPaddedCode = "//";

// A collection, two that go together, a chain of nodes, or the arguments of a function's calls.
struct ListHistory {
    struct Change {
        size_t step = 0;
        size_t kept = 0;
        std::vector<Layer::Entry> entries;  // `cell` is a place in `items`
        std::vector<size_t> came;
        std::vector<size_t> went;
    };

    std::string name;
    Layer::Kind kind = Layer::Kind::kList;
    size_t table = SIZE_MAX;  // the same variable, among the tables
    bool is_guess = false;    // of how it is put together
    bool is_chain = false;
    bool has_jumped = false;  // it changed by more than an item at one end
    size_t longest = 0;
    size_t resizings = 0;
    std::vector<ItemNumbers> items;  // each once
    std::vector<Change> changes;
};

// A line names a cell of a table by two variables.
struct Mention {
    size_t step = 0;
    size_t table = 0;
    long row = 0;
    long col = 0;
    std::string text;
};

struct Histories {
    std::vector<TableHistory> tables;
    std::vector<ListHistory> lists;
    std::vector<Mention> mentions;
};

Histories histories_of(const explain::Trace& trace, const InputGrid& grid);

}  // namespace judge::report
