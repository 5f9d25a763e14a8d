#pragma once

// The page that `--html FILE` asks for.

#include "cli/context.hpp"

namespace judge::cli {

// Before any work is done. A slip such as `--html solution.cpp` must not cost the file.
void check_page_path(const fs::path& page, const fs::path& source);
// It also says where the page is.
void save_page(Context& context, const fs::path& page, const std::string& html);

}  // namespace judge::cli
