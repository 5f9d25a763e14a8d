#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace judge::tests {

// A new folder for one test, removed by the destructor. Any user may enter and read it, so that a
// test can hand it to a process of an ordinary user.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::filesystem::path& path() const { return path_; }

    // Makes the folders on the way, and returns the file's whole path.
    std::filesystem::path write(const std::filesystem::path& relative, std::string_view text) const;
    std::string read(const std::filesystem::path& relative) const;

    // Makes all that is in it now the property of the user of ProcessOptions::ordinary_user.
    void give_to_ordinary_user() const;

private:
    std::filesystem::path path_;
};

}  // namespace judge::tests
