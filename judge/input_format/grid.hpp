#pragma once

#include "base/json.hpp"
#include "input_format/format.hpp"

namespace judge::input_format {

// For an editor, if the input is one grid of a few symbols among lines of single values; else null.
//   lines      each is null for the grid's rows, or else a list of the fields on it
//   a field    has `side`: "rows" or "cols" if it counts them (`is_count`), or
//              may not pass that count plus `offset`
//   symbols    and the `separator` between a row's
Json grid_of(const Format& format);

}  // namespace judge::input_format
