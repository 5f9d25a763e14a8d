// A scene for the terminal. Cells are three columns wide; steps and the frame lie between them.
//
//        0   1   2
//      +-----------+
//    0 | S > o  ###|
//      |     v     |
//    1 | .  [#]> T |
//      +-----------+
#pragma once

#include "scene.hpp"

namespace maze {

inline constexpr int kTextWidth = 76;

enum class Ink {
    kPlain = 0,
    kBold = 1,
    kDim = 2,
    kRed = 31,
    kGreen = 32,
    kYellow = 33,
    kCyan = 36
};

inline void write_in(std::string& line, Ink ink, std::string_view text) {
    line += ink == Ink::kPlain ? std::string(text)
                               : fill_in("\x1b[{0}m{1}\x1b[0m", {static_cast<int>(ink), text});
}

class TextPanel {
public:
    TextPanel(const Task& task, const Panel& panel, const Window& window)
        : window_(window),
          margin_(window.last.row > 99 ? 4 : 3),
          width_(margin_ + 4 * window.cols() + 1),
          dots_(static_cast<std::size_t>(width_ * height())) {
        draw_numbers();
        draw_maze(task.grid);
        for (const Cell cell : panel.region) {
            put_cell(cell, " ~ ", Ink::kCyan);
        }
        draw_path(task.grid, panel);
        put_cell(task.target, task.grid.is_wall(task.target) ? "#T#" : " T ", Ink::kBold);
        put_cell(task.start, " S ", Ink::kBold);
        if (panel.mark) {
            draw_mark(task, panel.path[panel.mark->at]);
        }
    }

    int width() const { return width_; }
    int height() const { return 2 * window_.rows() + 2; }

    std::string line(int y) const {
        std::string line;
        for (int x = 0; x < width_;) {
            const Ink ink = dots_[index(x, y)].ink;
            std::string run;
            for (; x < width_ && dots_[index(x, y)].ink == ink; ++x) {
                run += dots_[index(x, y)].glyph;
            }
            write_in(line, ink, run);
        }
        return line;
    }

private:
    struct Dot {
        char glyph = ' ';
        Ink ink = Ink::kPlain;
    };

    std::size_t index(int x, int y) const {
        const int position = y * width_ + x;
        return static_cast<std::size_t>(position);
    }
    int x_of(int col) const { return margin_ + 2 + 4 * (col - window_.first.col); }
    int y_of(int row) const { return 2 + 2 * (row - window_.first.row); }

    void put(int x, int y, std::string_view glyphs, Ink ink) {
        for (const char glyph : glyphs) {
            dots_[index(x++, y)] = {glyph, ink};
        }
    }

    void put_cell(Cell cell, std::string_view glyphs, Ink ink) {
        if (window_.contains(cell)) {
            put(x_of(cell.col) - 1, y_of(cell.row), glyphs, ink);
        }
    }

    void draw_numbers() {
        for (int col = window_.first.col; col <= window_.last.col; ++col) {
            const std::string number = std::to_string(col);
            put(x_of(col) - (number.size() > 1 ? 1 : 0), 0, number, Ink::kDim);
        }
        for (int row = window_.first.row; row <= window_.last.row; ++row) {
            const std::string number = std::to_string(row);
            put(margin_ - 1 - columns_of(number), y_of(row), number, Ink::kDim);
        }
    }

    // A side on which the maze goes on has no frame.
    void draw_maze(const Grid& grid) {
        const int left = x_of(0) - 2;
        const int right = x_of(grid.cols()) - 2;
        const int top = y_of(0) - 1;
        const int bottom = y_of(grid.rows()) - 1;
        for (int y = std::max(top, 1); y <= std::min(bottom, height() - 1); ++y) {
            for (int x = std::max(left, margin_); x <= std::min(right, width_ - 1); ++x) {
                const bool upright = x == left || x == right;
                const bool level = y == top || y == bottom;
                // The cells that this dot touches: one, two or four.
                const Cell low{(y - top - 1) / 2, (x - left - 1) / 4};
                const Cell high{(y - top) / 2, (x - left) / 4};
                if (upright || level) {
                    put(x, y, !level ? "|" : upright ? "+" : "-", Ink::kDim);
                } else if (grid.is_wall(low) && grid.is_wall(high) &&
                           grid.is_wall({low.row, high.col}) && grid.is_wall({high.row, low.col})) {
                    put(x, y, "#", Ink::kPlain);
                } else if (low == high && x == x_of(low.col)) {
                    put(x, y, ".", Ink::kDim);
                }
            }
        }
    }

    void draw_step(Cell from, Cell to, Ink ink) {
        constexpr std::string_view kArrows = "\\^/< >/v\\";  // by the step's row, then its column
        if ((window_.contains(from) || window_.contains(to)) &&
            (distance_apart(from, to) == 1 || is_diagonal(from, to))) {
            const int arrow = 3 * (to.row - from.row + 1) + to.col - from.col + 1;
            put((x_of(from.col) + x_of(to.col)) / 2, (y_of(from.row) + y_of(to.row)) / 2,
                kArrows.substr(static_cast<std::size_t>(arrow), 1), ink);
        }
    }

    // Backwards, so that a later step never hides an earlier one.
    void draw_path(const Grid& grid, const Panel& panel) {
        const Ink ink = panel.is_students ? Ink::kYellow : Ink::kGreen;
        for (std::size_t at = panel.path.size(); at-- > 0;) {
            const Cell cell = panel.path[at];
            put_cell(cell, grid.is_wall(cell) ? "#o#" : " o ", ink);
            if (at > 0) {
                const bool is_marked = panel.mark && panel.mark->at == at;
                draw_step(panel.path[at - 1], cell, is_marked ? Ink::kRed : ink);
            }
        }
    }

    void draw_mark(const Task& task, Cell cell) {
        const char* inside = task.grid.is_wall(cell) ? "[#]" : "[X]";
        put_cell(cell,
                 cell == task.start    ? "[S]"
                 : cell == task.target ? "[T]"
                                       : inside,
                 Ink::kRed);
    }

    Window window_;
    int margin_;
    int width_;
    std::vector<Dot> dots_;
};

inline std::string text_legend(const Task& task, const Scene& scene, Language language) {
    constexpr std::string_view kSigns[] = {"S", "T", "###", "~", "[ ]"};  // by Symbol
    constexpr Ink kInks[] = {Ink::kBold, Ink::kBold, Ink::kPlain, Ink::kCyan, Ink::kRed};
    std::string legend;
    int used = 0;
    for (const Key& key : legend_of(task, scene)) {
        const auto symbol = static_cast<std::size_t>(key.symbol);
        const std::string meaning = key.meaning.in(language);
        const int columns = columns_of(kSigns[symbol]) + 1 + columns_of(meaning);
        if (used > 0) {
            const bool fits = used + 3 + columns <= kTextWidth;
            legend += fits ? "   " : "\n";
            used = fits ? used + 3 : 0;
        }
        write_in(legend, kInks[symbol], kSigns[symbol]);
        legend.append(" ").append(meaning);
        used += columns;
    }
    return legend += '\n';
}

inline std::string draw_text(const Task& task, const Scene& scene, Language language) {
    const bool is_pair = scene.panels.size() > 1;
    const Window window = window_of(task, scene, 9, is_pair ? 8 : 17);
    std::vector<std::string> lines(static_cast<std::size_t>(2 * window.rows() + 3));
    for (const Panel& panel : scene.panels) {
        const TextPanel drawn(task, panel, window);
        const std::string title = panel.title.in(language);
        const int width = std::min(std::max(drawn.width(), columns_of(title)) + 4, 39);
        const auto pad = [width](std::string& line, int used) {
            line.append(static_cast<std::size_t>(std::max(width - used, 1)), ' ');
        };
        write_in(lines[0], Ink::kBold, title);
        pad(lines[0], columns_of(title));
        for (int y = 0; y < drawn.height(); ++y) {
            pad(lines[static_cast<std::size_t>(y) + 1] += drawn.line(y), drawn.width());
        }
    }
    std::string text;
    for (const std::string& line : lines) {
        text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    text += text_legend(task, scene, language);
    if (const std::string note = crop_note(task.grid, window, language); !note.empty()) {
        write_in(text, Ink::kDim, note);
        text += '\n';
    }
    return text;
}

}  // namespace maze
