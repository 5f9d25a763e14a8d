// A scene as a standalone SVG image. Its only text comes from the catalogue, so none is escaped.
#pragma once

#include "scene.hpp"

namespace maze {

class SvgPicture {
public:
    SvgPicture(const Task& task, const Scene& scene, Language language)
        : task_(task),
          window_(window_of(task, scene, 20, 20)),
          side_(std::max(window_.rows(), window_.cols()) <= 8 ? 44 : 26) {
        for (const Panel& panel : scene.panels) {
            draw_panel(panel, panel.title.in(language));
        }
        height_ = kTop + side_ * window_.rows() + 28;
        draw_legend(scene, language);
        if (const std::string note = crop_note(task.grid, window_, language); !note.empty()) {
            height_ += 22;
            width_ = std::max(width_, draw_note(kPadding, note));
        }
    }

    std::string text() const {
        return fill_in(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" )"
            R"(height="{1}" font-family="system-ui,sans-serif" stroke-linejoin="round">)"
            R"(<rect width="{0}" height="{1}" rx="8" fill="#fff"/>)"
            "\n{2}</svg>\n",
            {width_ + kPadding, height_ + kPadding, std::string_view(body_)});
    }

private:
    static constexpr int kPadding = 16;
    static constexpr int kTop = 62;
    static constexpr int kNumbersWidth = 26;
    static constexpr std::string_view kWall = "#334155";
    static constexpr std::string_view kFloor = "#f8fafc";
    static constexpr std::string_view kRegion = "#bae6fd";
    static constexpr std::string_view kRight = "#15803d";
    static constexpr std::string_view kStudents = "#d97706";
    static constexpr std::string_view kBad = "#dc2626";
    static constexpr std::string_view kEnds = "#1d4ed8";

    void add(std::string_view pattern, const Values& values) { body_ += fill_in(pattern, values); }

    // The middle of a cell.
    int x_of(Cell cell) const { return left_ + side_ * (cell.col - window_.first.col) + side_ / 2; }
    int y_of(Cell cell) const { return kTop + side_ * (cell.row - window_.first.row) + side_ / 2; }

    void draw_square(int x, int y, int side, std::string_view colour) {
        add(R"(<path d="M{0} {1}h{2}v{2}h-{2}z" fill="{3}" stroke="#cbd5e1"/>)",
            {x - side / 2, y - side / 2, side, colour});
    }

    void draw_end(int x, int y, int radius, std::string_view letter) {
        add(R"(<circle cx="{0}" cy="{1}" r="{2}" fill="{3}" stroke="#fff" stroke-width="1.5"/>)",
            {x, y, radius, kEnds});
        add(R"(<text x="{0}" y="{1}" dy=".36em" font-size="{2}" font-weight="700" fill="#fff" )"
            R"(text-anchor="middle">{3}</text>)",
            {x, y, radius + 3, letter});
    }

    void draw_ring(int x, int y, int radius) {
        add(R"(<circle cx="{0}" cy="{1}" r="{2}" fill="{3}" fill-opacity=".2" stroke="{3}" )"
            R"(stroke-width="3"/>)",
            {x, y, radius, kBad});
    }

    void draw_number(int x, int y, int number) {
        add(R"(<text x="{0}" y="{1}" font-size="11" fill="#64748b" text-anchor="middle">{2}</text>)",
            {x, y, number});
    }

    // Returns where the text ends, by a generous guess at the font.
    int draw_note(int x, std::string_view note) {
        add(R"(<text x="{0}" y="{1}" font-size="13" fill="#334155">{2}</text>)",
            {x, height_, note});
        return x + columns_of(note) * 7;
    }

    void draw_maze(const std::vector<Cell>& region) {
        for (Cell cell = window_.first; cell.row <= window_.last.row; ++cell.row) {
            draw_number(left_ - kNumbersWidth / 2, y_of(cell) + 4, cell.row);
            for (cell.col = window_.first.col; cell.col <= window_.last.col; ++cell.col) {
                if (cell.row == window_.first.row) {
                    draw_number(x_of(cell), kTop - 7, cell.col);
                }
                if (task_.grid.contains(cell)) {
                    draw_square(x_of(cell), y_of(cell), side_,
                                task_.grid.is_wall(cell) ? kWall : kFloor);
                }
            }
        }
        for (const Cell cell : region) {
            if (window_.contains(cell)) {
                draw_square(x_of(cell), y_of(cell), side_, kRegion);
            }
        }
    }

    // Neighbours are joined by an arrow, which ends at the window's edge; a jump is dashed.
    void draw_step(Cell from, Cell to, std::string_view colour) {
        const bool is_step = distance_apart(from, to) == 1;
        if (!is_step && !(window_.contains(from) && window_.contains(to))) {
            return;
        }
        const int x = (x_of(from) + x_of(to)) / 2;
        const int y = (y_of(from) + y_of(to)) / 2;
        add(R"(<path stroke="{0}" d="M{1} {2})", {colour, window_.contains(from) ? x_of(from) : x,
                                                  window_.contains(from) ? y_of(from) : y});
        add("L{0} {1}", {window_.contains(to) ? x_of(to) : x, window_.contains(to) ? y_of(to) : y});
        if (is_step) {
            const int dx = (to.col - from.col) * (side_ / 16 + 4);
            const int dy = (to.row - from.row) * (side_ / 16 + 4);
            add("M{0} {1}l{2} {3}", {x - dx / 2 - dy, y - dy / 2 - dx, dx + dy, dy + dx});
            add(R"(l{0} {1}"/>)", {dy - dx, dx - dy});
        } else {
            body_ += R"(" stroke-dasharray="1 7"/>)";
        }
    }

    void draw_path(const Panel& panel, std::string_view colour) {
        constexpr int kMaxSteps = 600;  // more than a window has cells; an output may loop
        add(R"(<g fill="none" stroke-width="{0}" stroke-linecap="round">)", {side_ / 15 + 2});
        const Path& path = panel.path;
        int drawn = 0;
        for (std::size_t at = 1; at < path.size() && drawn < kMaxSteps; ++at) {
            if (window_.contains(path[at - 1]) || window_.contains(path[at])) {
                draw_step(path[at - 1], path[at], colour);
                ++drawn;
            }
        }
        if (panel.mark && panel.mark->at > 0 && window_.contains(path[panel.mark->at])) {
            draw_step(path[panel.mark->at - 1], path[panel.mark->at], kBad);
        }
        body_ += "</g>\n";
    }

    void draw_panel(const Panel& panel, std::string_view title) {
        const int edge = width_ == 0 ? kPadding : width_ + 2 * kPadding;
        const std::string_view colour = panel.is_students ? kStudents : kRight;
        left_ = edge + kNumbersWidth;
        width_ = std::max(left_ + side_ * window_.cols(), edge + columns_of(title) * 17 / 2);
        add(R"(<text x="{0}" y="29" font-size="15" font-weight="600" fill="{1}">{2}</text>)",
            {edge,
             panel.is_students    ? "#b45309"
             : panel.path.empty() ? kWall
                                  : kRight,
             title});
        draw_maze(panel.region);
        draw_path(panel, colour);
        if (panel.mark && window_.contains(panel.path[panel.mark->at])) {
            const Cell cell = panel.path[panel.mark->at];
            draw_ring(x_of(cell), y_of(cell), side_ / 2 - 2);
        }
        for (const Cell cell : {task_.target, task_.start}) {
            if (window_.contains(cell)) {
                draw_end(x_of(cell), y_of(cell), side_ / 5 + 4, cell == task_.start ? "S" : "T");
            }
        }
    }

    void draw_legend(const Scene& scene, Language language) {
        int x = kPadding;
        for (const auto& [symbol, meaning] : legend_of(task_, scene)) {
            const std::string text = meaning.in(language);
            if (x + 22 + columns_of(text) * 7 > std::max(width_, 420)) {
                x = kPadding;
                height_ += 24;
            }
            if (symbol == Symbol::kStart || symbol == Symbol::kTarget) {
                draw_end(x + 8, height_ - 4, 9, symbol == Symbol::kStart ? "S" : "T");
            } else if (symbol == Symbol::kMark) {
                draw_ring(x + 8, height_ - 4, 7);
            } else {
                draw_square(x + 8, height_ - 4, 16, symbol == Symbol::kWall ? kWall : kRegion);
            }
            x = draw_note(x + 22, text);
            width_ = std::max(width_, x);
            x += 14;
        }
    }

    const Task& task_;
    Window window_;
    int side_;
    int left_ = 0;  // of the maze that is being drawn
    int width_ = 0;
    int height_ = 0;
    std::string body_;
};

}  // namespace maze
