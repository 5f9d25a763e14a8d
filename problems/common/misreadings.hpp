// The task and its rules as a student may have misunderstood them.
#pragma once

#include "clues.hpp"
#include "loose_reader.hpp"

namespace maze {

inline constexpr int kNoPath = -1;

// The ways of forgetting a direction that still solve most mazes, and so go unnoticed.
inline constexpr std::string_view kFewerDirections[] = {"DR", "DRU", "DRL"};

// The steps from `from`, which need not be open, to each cell; kNoPath where there is no way.
inline std::vector<int> distances(const Grid& grid, Cell from, std::string_view directions,
                                  bool diagonals = false) {
    std::vector<Cell> moves;
    for (const char direction : directions) {
        moves.push_back(step({}, direction));
    }
    for (int corner = 0; diagonals && corner < 4; ++corner) {
        moves.push_back({corner / 2 * 2 - 1, corner % 2 * 2 - 1});
    }
    std::vector<int> steps(grid.size(), kNoPath);
    if (grid.contains(from)) {
        steps[grid.index(from)] = 0;
    }
    std::vector<Cell> queue{from};
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Cell here = queue[head];
        for (const Cell move : moves) {
            const Cell next{here.row + move.row, here.col + move.col};
            if (grid.is_open(next) && steps[grid.index(next)] == kNoPath) {
                steps[grid.index(next)] = head == 0 ? 1 : steps[grid.index(here)] + 1;
                queue.push_back(next);
            }
        }
    }
    return steps;
}

inline int steps_between(const Grid& grid, Cell from, Cell to,
                         std::string_view directions = kDirections, bool diagonals = false) {
    if (from == to) {
        return 0;
    }
    return grid.is_open(to) ? distances(grid, from, directions, diagonals)[grid.index(to)]
                            : kNoPath;
}

inline Cell swapped(Cell cell) {
    return {cell.col, cell.row};
}

// The same numbers, read as C rows of R.
inline Grid with_sides_swapped(const Grid& grid) {
    Grid misread(grid.cols(), grid.rows());
    for (int at = 0; at < grid.rows() * grid.cols(); ++at) {
        misread.set_wall({at / grid.rows(), at % grid.rows()},
                         grid.is_wall({at / grid.cols(), at % grid.cols()}));
    }
    return misread;
}

// The index of the first cell that is entered in none of the directions; the size if none is.
inline std::size_t first_step_outside(const Path& path, std::string_view directions) {
    std::size_t at = 1;
    while (at < path.size() &&
           directions.find(direction_between(path[at - 1], path[at])) != directions.npos) {
        ++at;
    }
    return std::min(at, path.size());
}

// Names a step of a right path that these directions cannot take, if it has one.
inline bool add_direction_missing(Clues& clues, const Path& right, std::string_view directions,
                                  Proof proof) {
    const std::size_t at = first_step_outside(right, directions);
    if (at < right.size()) {
        clues.add_cause(kDirectionMissing, proof, {right[at - 1], right[at]});
    }
    return at < right.size();
}

// For a wrong output where the answer is -1.
inline void add_no_path_clues(Clues& clues, const Grid& grid, std::string_view output) {
    constexpr long long kLeastSentinel = 99;
    const std::optional<long long> number = lone_number(output);
    if (number && *number >= kLeastSentinel && *number >= 1LL * grid.rows() * grid.cols()) {
        clues.add_cause(kSentinelForNoPath, Proof::kStrong, {*number});
    } else if (number == 0) {
        clues.add_cause(kZeroForNoPath, Proof::kStrong);
    } else if (trim(output).empty()) {
        clues.add_cause(kNothingForNoPath, Proof::kStrong, {kNoPath});
    } else if (has_words(output) && output.find_first_of("0123456789") == output.npos) {
        clues.add_cause(kWordsForNoPath, Proof::kStrong);
    }
}

}  // namespace maze
