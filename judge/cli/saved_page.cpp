#include "cli/saved_page.hpp"

#include "base/strings.hpp"

namespace judge::cli {
namespace {

bool starts_like_html(const Blob& content) {
    std::string start = to_lower(content.text(kKiB));
    start.erase(0, start.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    return trim(start).starts_with("<!doctype html") || trim(start).starts_with("<html");
}

}  // namespace

void check_page_path(const fs::path& page, const fs::path& source) {
    std::error_code missing;
    if (!page.has_filename() || fs::is_directory(page, missing)) {
        throw UserError(say("page.needs_name", page.string()));
    }
    if (!fs::exists(page, missing)) {
        return;
    }
    if (fs::equivalent(page, source, missing) || !fs::is_regular_file(page, missing) ||
        (!fs::is_empty(page, missing) && !starts_like_html(open_file(page, kGiB)))) {
        throw UserError(say("page.exists", page.string()));
    }
}

void save_page(Context& context, const fs::path& page, const std::string& html) {
    try {
        write_file(fs::weakly_canonical(fs::absolute(page)), html);
    } catch (const std::system_error& error) {
        throw UserError(say("usage.unwritable", page.string(), error.code().message()));
    }
    context.err().print("\n" + say("page.saved", page.string()), report::Style::kDim);
}

}  // namespace judge::cli
