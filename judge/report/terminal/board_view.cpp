#include "report/terminal/board_view.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/terminal/result_view.hpp"

namespace judge::report {
namespace {

constexpr size_t kMostBoardRows = 30;
constexpr size_t kMostLayersDrawn = 3;
constexpr size_t kBoardIndent = 2;
constexpr size_t kBoardGap = 4;

// Lines of one width, under a name.
struct DrawnLayer {
    std::vector<std::string> lines;
    size_t width = 0;
};

// A text for each cell, or none where the layer has nothing. Cells in an order get their places.
std::vector<std::string> cells_after(const Layer& layer, size_t step, size_t count) {
    std::vector<std::string> cells(count);
    size_t place = 0;
    for (const Layer::Entry& entry : layer.at(step)) {
        ++place;
        if (entry.cell == Layer::kOffGrid) {
            continue;
        }
        if (layer.kind == Layer::Kind::kTable) {
            cells.at(entry.cell) = entry.text;
        } else {
            cells.at(entry.cell) = layer.kind == Layer::Kind::kSet ? "●" : std::to_string(place);
        }
    }
    return cells;
}

DrawnLayer draw_layer(const Display& display, const InputGrid& grid, const Text& name,
                      const std::vector<std::string>& cells) {
    const auto text_at = [&](size_t at) {
        // A number of the input would pass for one of the layer's.
        const bool is_number = std::ranges::any_of(grid.cells[at], is_digit);
        return printable_line(!cells[at].empty() ? cells[at] : is_number ? "·" : grid.cells[at]);
    };
    size_t cell_width = 0;
    for (size_t at = 0; at < cells.size(); ++at) {
        cell_width = std::max(cell_width, display_width(text_at(at)));
    }
    const size_t row_width = grid.cols * (cell_width + 1) - 1;
    const size_t name_width = display_width(display.words(name));
    DrawnLayer drawn{.width = std::max(row_width, name_width)};
    drawn.lines.push_back(display.words(name, Style::kBold) +
                          std::string(drawn.width - name_width, ' '));
    for (size_t row = 0; row < grid.rows; ++row) {
        std::string& line = drawn.lines.emplace_back();
        for (size_t at = row * grid.cols; at < (row + 1) * grid.cols; ++at) {
            const std::string text = text_at(at);
            line.append(cell_width - display_width(text) + (line.empty() ? 0 : 1), ' ');
            line += display.paint(cells[at].empty() ? Style::kDim : Style::kPlain, text);
        }
        line.append(drawn.width - row_width, ' ');
    }
    return drawn;
}

std::string side_by_side(std::span<const DrawnLayer> layers) {
    std::string rendered;
    for (size_t row = 0; row < layers.front().lines.size(); ++row) {
        std::string line(kBoardIndent, ' ');
        for (const DrawnLayer& layer : layers) {
            line.append(layer.lines[row]).append(kBoardGap, ' ');
        }
        rendered += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return rendered;
}

}  // namespace

std::string render_board(const Display& display, const Board& board) {
    const InputGrid& grid = board.grid;
    const std::vector<std::string> blank(grid.cells.size());
    std::vector<DrawnLayer> drawn{draw_layer(display, grid, say("result.input"), grid.cells)};
    for (const Layer& layer : board.layers) {
        // One cell, or the calls of a run that has ended, say little.
        if (layer.kind == Layer::Kind::kCell || layer.kind == Layer::Kind::kCalls ||
            drawn.size() > kMostLayersDrawn) {
            continue;
        }
        // It is empty again once its call has ended.
        for (size_t at = layer.changes.size(); at-- != 0;) {
            const size_t step = layer.changes[at].step;
            if (const auto cells = cells_after(layer, step, blank.size()); cells != blank) {
                drawn.push_back(
                    draw_layer(display, grid, say("step.layer", layer.name, step + 1), cells));
                break;
            }
        }
    }
    std::erase_if(
        drawn, [&](const DrawnLayer& layer) { return kBoardIndent + layer.width > display.width; });
    if (drawn.size() < 2 || grid.rows > kMostBoardRows) {
        return "";
    }
    std::vector<std::string> bands;
    for (std::span<const DrawnLayer> rest = drawn; !rest.empty();) {
        size_t count = 1;
        for (size_t used = kBoardIndent + rest.front().width;
             count < rest.size() && (used += kBoardGap + rest[count].width) <= display.width;) {
            ++count;
        }
        bands.push_back(side_by_side(rest.first(count)));
        rest = rest.subspan(count);
    }
    return display.paragraph(say("step.board"), 0, Style::kAccent) + join_pieces(bands);
}

}  // namespace judge::report
