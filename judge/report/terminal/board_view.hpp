#pragma once

#include "report/display.hpp"
#include "report/trace_board.hpp"

namespace judge::report {

// Each layer as it last was with anything in it, drawn on the grid, side by side as far as they
// fit. Empty if there is nothing to draw, or the grid is too large.
std::string render_board(const Display& display, const Board& board);

}  // namespace judge::report
