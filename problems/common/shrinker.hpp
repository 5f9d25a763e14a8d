// `shrinker K < input` prints the Kth simpler input, from 0, or nothing past the last.
//
// Simpler means, in this order: fewer cells, fewer walls, a start and a target nearer to (0,0),
// directions nearer to DRUL. So shrinking always ends. The boldest changes come first.
// The limit on the number of paths is left to the validator, as counting them is slow.
#pragma once

#include <cstdlib>
#include <optional>
#include <utility>

#include "files.hpp"
#include "task_edits.hpp"
#include "task_parser.hpp"

namespace maze {

// Counts through the candidates, and builds only the one that is wanted.
class Shrinker {
public:
    Shrinker(const Task& task, const InputRules& rules, std::size_t wanted)
        : task_(task), rows_(task.grid.rows()), cols_(task.grid.cols()), wanted_(wanted) {
        const bool has_endpoints = rules.last_line == LastLine::kEndpoints;
        if (has_endpoints) {
            crop_to_endpoints();
        }
        crop_to_halves();
        drop_blocks();
        drop_crosses();
        open_walls();
        if (has_endpoints) {
            move_endpoints();
        }
        sort_directions();
    }

    const std::optional<Task>& candidate() const { return candidate_; }

private:
    bool is_next_wanted() { return offered_++ == wanted_; }

    void offer_cut(Cut rows, Cut cols) {
        const int cells = rows.kept_before(rows_) * cols.kept_before(cols_);
        if (cells > 0 && cells < rows_ * cols_ && is_next_wanted()) {
            candidate_ = cut_down(task_, rows, cols);
        }
    }

    void crop_to_endpoints() {
        const auto around = [](int one, int other, int margin) {
            return Cut::keep(std::max(0, std::min(one, other) - margin),
                             std::max(one, other) + margin + 1);
        };
        for (const int margin : {0, 1}) {
            offer_cut(around(task_.start.row, task_.target.row, margin),
                      around(task_.start.col, task_.target.col, margin));
        }
    }

    // Corners of growing size come first: most faults show in a tiny one.
    void crop_to_halves() {
        const auto offer_corners = [this](int rows, int cols) {
            offer_cut(Cut::keep(0, rows), Cut::keep(0, cols));
            offer_cut(Cut::drop(0, rows_ - rows), Cut::drop(0, cols_ - cols));
        };
        for (int side = 4; 2 * side < std::max(rows_, cols_); side *= 4) {
            offer_corners(std::min(side, rows_), std::min(side, cols_));
        }
        if (rows_ > 2 && cols_ > 2) {
            const int rows = (rows_ + 1) / 2;
            const int cols = (cols_ + 1) / 2;
            offer_corners(rows, cols);
            offer_cut(Cut::keep(0, rows), Cut::drop(0, cols_ - cols));
            offer_cut(Cut::drop(0, rows_ - rows), Cut::keep(0, cols));
        }
    }

    // Rounds of halving widths. The last blocks go first, which keeps the numbering of the rest.
    // A long side gets a few blocks of each width only, so that the fine cuts are reached soon.
    void drop_blocks() {
        constexpr int kMaxBlocks = 24;
        const auto blocks = [](int length, int width) {
            std::vector<Cut> cuts;
            const int stride = std::max(width, length / kMaxBlocks);
            for (int end = length; width < length && end >= width; end -= stride) {
                cuts.push_back(Cut::drop(end - width, end));
            }
            return cuts;
        };
        for (int width = std::max(rows_, cols_); width > 1;) {
            width = (width + 1) / 2;
            for (const Cut rows : blocks(rows_, width)) {
                offer_cut(rows, {});
            }
            for (const Cut cols : blocks(cols_, width)) {
                offer_cut({}, cols);
            }
        }
    }

    // A row and a column at once, for faults that need a square maze or an even distance.
    void drop_crosses() {
        constexpr int kMaxCellsForAll = 64;
        for (int row = rows_ - 1; row >= 0; --row) {
            for (int col = cols_ - 1; col >= 0; --col) {
                const bool at_corner = row + col == 0 || row + col == rows_ + cols_ - 2;
                if (at_corner || rows_ * cols_ <= kMaxCellsForAll) {
                    offer_cut(Cut::drop(row, row + 1), Cut::drop(col, col + 1));
                }
            }
        }
    }

    void open_walls() {
        const std::vector<Cell> walls = walls_of(task_.grid);
        for (std::size_t count = walls.size(); count > 0; count = count > 1 ? (count + 1) / 2 : 0) {
            for (std::size_t first = 0; first < walls.size(); first += count) {
                if (is_next_wanted()) {
                    Task& task = candidate_.emplace(task_);
                    for (std::size_t at = first; at < std::min(first + count, walls.size()); ++at) {
                        task.grid.set_open(walls[at]);
                    }
                }
            }
        }
    }

    void offer_endpoints(Cell start, Cell target) {
        if (task_.grid.is_open(start) && task_.grid.contains(target) && is_next_wanted()) {
            Task& task = candidate_.emplace(task_);
            task.start = start;
            task.target = target;
        }
    }

    void move_endpoints() {
        const Cell start = task_.start;
        const Cell target = task_.target;
        if (start.row + start.col > 1) {
            offer_endpoints({}, target);
        }
        if (target.row + target.col > 1) {
            offer_endpoints(start, {});
        }
        for (const char direction : {'U', 'L'}) {
            offer_endpoints(step(start, direction), step(target, direction));
            offer_endpoints(step(start, direction), target);
            offer_endpoints(start, step(target, direction));
        }
    }

    // Swapping two letters that are out of order always leaves fewer such pairs.
    void sort_directions() {
        const std::string& order = task_.order;
        for (std::size_t first = 0; first < order.size(); ++first) {
            for (std::size_t second = order.size() - 1; second > first; --second) {
                if (kDirections.find(order[first]) > kDirections.find(order[second]) &&
                    is_next_wanted()) {
                    Task& task = candidate_.emplace(task_);
                    std::swap(task.order[first], task.order[second]);
                }
            }
        }
    }

    const Task& task_;
    int rows_;
    int cols_;
    std::size_t wanted_;
    std::size_t offered_ = 0;
    std::optional<Task> candidate_;
};

inline int run_shrinker(int argc, char** argv, const InputRules& rules) {
    const std::string_view number = argc == 2 ? argv[1] : "";
    if (number.empty() || number.find_first_not_of("0123456789") != number.npos) {
        write_all(stderr, "usage: shrinker K < input\n");
        return 2;
    }
    try {
        const Task task = parse_task(read_all(stdin), rules);
        const Shrinker shrinker(task, rules, std::strtoull(argv[1], nullptr, 10));
        const std::optional<Task>& simpler = shrinker.candidate();
        return !simpler || write_all(stdout, format_task(*simpler, rules)) ? 0 : 1;
    } catch (const InputError& error) {
        write_all(stderr, "the input is invalid: " + error.text() + "\n");
        return 2;
    }
}

}  // namespace maze
