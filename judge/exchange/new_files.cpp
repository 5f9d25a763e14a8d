#include "exchange/new_files.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/staging.hpp"

namespace judge::exchange {

NewFiles::~NewFiles() {
    std::error_code ignored;
    std::for_each(made_.rbegin(), made_.rend(),
                  [&](const fs::path& path) { fs::remove(path, ignored); });
}

template <typename Content>
void NewFiles::write(const fs::path& file, const Content& content) {
    throw_if_interrupted();
    try {
        make_folder(file.parent_path());
        StagedFile staged(file);
        staged.append(content);
        if (!staged.publish_if_new()) {
            throw UserError(say("scaffold.exists", file.string()));
        }
        made_.push_back(file);
    } catch (const std::system_error& error) {
        throw UserError(say("usage.unwritable", file.string(), error.code().message()));
    }
}

void NewFiles::add(const fs::path& file, const Blob& content) {
    write(file, content);
}

void NewFiles::add(const fs::path& file, std::string_view text) {
    write(file, text);
}

void NewFiles::add_unless_same(const fs::path& file, std::string_view text) {
    if (!fs::is_regular_file(file) || open_file(file, kGiB).text() != text) {
        add(file, text);
    }
}

std::vector<fs::path> NewFiles::keep() {
    std::erase_if(made_, [](const fs::path& path) { return fs::is_directory(path); });
    return std::exchange(made_, {});
}

void NewFiles::make_folder(const fs::path& folder) {
    if (folder.empty() || fs::is_directory(folder)) {
        return;
    }
    make_folder(folder.parent_path());
    if (fs::create_directory(folder)) {
        made_.push_back(folder);
    }
}

}  // namespace judge::exchange
