// What a picture shows, whether it is drawn as text or as SVG.
#pragma once

#include <algorithm>
#include <optional>

#include "characters.hpp"
#include "picture_messages.hpp"
#include "search.hpp"

namespace maze {

// The cell of a path at which it goes wrong.
struct Mark {
    std::size_t at = 0;
    Wording key;
};

struct Panel {
    Phrase title;
    Path path{};
    bool is_students = false;
    std::optional<Mark> mark{};
    std::vector<Cell> region{};  // what can be reached, when the target cannot
};

struct Scene {
    std::vector<Panel> panels;  // the student's first
    Cell focus;                 // what a cropped picture must show
};

inline int distance_apart(Cell one, Cell other) {
    const auto gap = [](int from, int to) { return std::min(std::abs(from - to), 1 << 20); };
    return gap(one.row, other.row) + gap(one.col, other.col);
}

inline bool is_diagonal(Cell one, Cell other) {
    return distance_apart(one, other) == 2 && one.row != other.row && one.col != other.col;
}

// The region round the start, with the focus where it comes nearest to the target.
inline Scene dead_end_scene(const Task& task) {
    const bool buried = task.grid.is_wall(task.target);
    Scene scene{.focus = task.start};
    scene.panels.push_back({.title = {buried ? kBuriedTitle : kUnreachableTitle},
                            .region = reachable_cells(task.grid, task.start)});
    for (const Cell cell : scene.panels[0].region) {
        if (distance_apart(cell, task.target) < distance_apart(scene.focus, task.target)) {
            scene.focus = cell;
        }
    }
    scene.focus = buried ? task.target : scene.focus;
    return scene;
}

// The cells that are drawn, both corners included. It may reach a little outside the maze.
struct Window {
    Cell first;
    Cell last;

    int rows() const { return last.row - first.row + 1; }
    int cols() const { return last.col - first.col + 1; }
    bool contains(Cell cell) const {
        return cell.row >= first.row && cell.row <= last.row && cell.col >= first.col &&
               cell.col <= last.col;
    }
};

inline Window window_of(const Task& task, const Scene& scene, int max_rows, int max_cols) {
    constexpr int kMargin = 2;
    Window window{{}, task.grid.last_cell()};
    const Window near{{-kMargin, -kMargin}, {window.last.row + kMargin, window.last.col + kMargin}};
    for (const Cell cell : scene.panels.front().path) {
        if (near.contains(cell)) {
            window = {{std::min(window.first.row, cell.row), std::min(window.first.col, cell.col)},
                      {std::max(window.last.row, cell.row), std::max(window.last.col, cell.col)}};
        }
    }
    const auto crop = [](int& first, int& last, int focus, int most) {
        if (last - first >= most) {
            first = std::clamp(focus - most / 2, first, last - most + 1);
            last = first + most - 1;
        }
    };
    crop(window.first.row, window.last.row, scene.focus.row, max_rows);
    crop(window.first.col, window.last.col, scene.focus.col, max_cols);
    return window;
}

// Empty if the whole maze is shown.
inline std::string crop_note(const Grid& grid, const Window& window, Language language) {
    const Cell last = grid.last_cell();
    if (window.contains({}) && window.contains(last)) {
        return "";
    }
    return fill_in(kCropNote.*language,
                   {std::max(window.first.row, 0), std::min(window.last.row, last.row),
                    std::max(window.first.col, 0), std::min(window.last.col, last.col)}) +
           fill_in(kSizeNote.*language, {grid.rows(), grid.cols()});
}

enum class Symbol { kStart, kTarget, kWall, kRegion, kMark };

struct Key {
    Symbol symbol;
    Phrase meaning;
};

inline std::vector<Key> legend_of(const Task& task, const Scene& scene) {
    std::vector<Key> keys;
    const auto add = [&keys](Symbol symbol, const Wording& wording, Value value = {}) {
        keys.push_back({symbol, {wording, {value}}});
    };
    add(Symbol::kStart, task.start == task.target ? kBothEndsKey : kStartKey);
    if (task.start != task.target) {
        add(Symbol::kTarget, kTargetKey);
    }
    add(Symbol::kWall, kWallKey);
    if (scene.panels.back().region.size() > 1) {
        add(Symbol::kRegion, kRegionKey);
    }
    if (const Panel& panel = scene.panels.front(); panel.mark) {
        add(Symbol::kMark, panel.mark->key, panel.path[panel.mark->at]);
    }
    return keys;
}

// In a terminal's columns: the catalogues hold only ASCII and full-width characters.
inline int columns_of(std::string_view text) {
    int columns = 0;
    while (!text.empty()) {
        const std::size_t bytes = first_character(text).bytes;
        columns += bytes > 1 ? 2 : 1;
        text.remove_prefix(bytes);
    }
    return columns;
}

}  // namespace maze
