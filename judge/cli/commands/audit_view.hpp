#pragma once

#include "author/audit.hpp"
#include "report/display.hpp"

namespace judge {

std::string render_audit(const Display& display, const Audit& audit);

}  // namespace judge
