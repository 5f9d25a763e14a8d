#include "tests/support/temp_folder.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "tests/support/process.hpp"

namespace judge::tests {

TempFolder::TempFolder() {
    std::string name = fs::canonical(fs::temp_directory_path()) / "judge-test-XXXXXX";
    checked(::mkdtemp(name.data()) != nullptr ? ::chmod(name.c_str(), 0755) : -1, "make " + name);
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code error;
    // A test may have left folders read-only.
    fs::permissions(path_, fs::perms::owner_all, error);
    for (fs::recursive_directory_iterator entry(path_, error), end; entry != end;
         entry.increment(error)) {
        if (fs::is_directory(entry->symlink_status(error))) {
            fs::permissions(*entry, fs::perms::owner_all, error);
        }
    }
    fs::remove_all(path_, error);
}

fs::path TempFolder::write(const fs::path& relative, std::string_view text) const {
    write_file(path_ / relative, text);
    return path_ / relative;
}

std::string TempFolder::read(const fs::path& relative) const {
    return open_file(path_ / relative, kGiB).text();
}

void TempFolder::give_to_ordinary_user() const {
    if (!running_as_root()) {
        return;
    }
    checked(::lchown(path_.c_str(), kOrdinaryUser, kOrdinaryUser), "give away a folder");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path_)) {
        checked(::lchown(entry.path().c_str(), kOrdinaryUser, kOrdinaryUser), "give away a file");
    }
}

}  // namespace judge::tests
