#pragma once

#include "author/audit.hpp"
#include "report/display.hpp"

namespace judge::cli {

std::string render_audit(const report::Display& display, const author::Audit& audit);

}  // namespace judge::cli
