#include "cli/saved_page.hpp"

#include "base/strings.hpp"

namespace judge::cli {
namespace {

// Every page that the judge saves has this in its head.
bool is_own_page(const Blob& content) {
    return contains(content.text(16 * kKiB),
                    R"(content="default-src 'none'; img-src data:; style-src 'unsafe-inline')");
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
        (!fs::is_empty(page, missing) && !is_own_page(open_file(page, kGiB)))) {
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
