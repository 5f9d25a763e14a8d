#pragma once

#include "report/board/tables.hpp"

namespace judge::report {

// Those of the lists whose items are cells. Which numbers are the row and the column is told by the
// cells that the program touches just as an item comes or goes.
std::vector<Layer> cell_lists_on(const InputGrid& grid, const std::vector<ListHistory>& lists,
                                 const GridTables& tables);

}  // namespace judge::report
