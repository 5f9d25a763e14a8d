#include "problem/course/run_files.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/source.hpp"

namespace judge::problem {
namespace {

constexpr size_t kLongestRunFileName = 255;

void add_run_files(Files& files, const fs::path& top, const fs::path& folder) {
    // A link could put any file of the machine before a student.
    if (fs::is_symlink(folder)) {
        throw JudgeError(say("run_file.not_plain", folder.string()));
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().lexically_relative(top);
        if (is_desktop_clutter(entry.path().filename())) {
            continue;
        }
        if (entry.is_symlink() || (!entry.is_directory() && !entry.is_regular_file())) {
            throw JudgeError(say("run_file.not_plain", entry.path().string()));
        }
        if (const Text fault = fault_of_file_name(name); !fault.empty()) {
            throw JudgeError(top.string() + ": " + fault);
        }
        if (entry.is_directory()) {
            add_run_files(files, top, entry);
        } else if (files.emplace(name, entry); files.size() > kMaxRunFiles) {
            throw JudgeError(say("run_file.too_many", top.string(), kMaxRunFiles));
        }
    }
}

}  // namespace

Text fault_of_file_name(const std::string& name) {
    const fs::path path(name);
    const bool is_plain = !name.empty() && name.size() <= kLongestRunFileName &&
                          name.find('\0') == name.npos && path.is_relative() &&
                          path.has_filename() && path.lexically_normal().native() == name &&
                          *path.begin() != ".." && name != ".";
    if (!is_plain) {
        return say("run_file.odd_name", name, kLongestRunFileName);
    }
    const bool is_taken = (name + "/").starts_with(compile::kSupportFolder) ||
                          *path.begin() == "program.jar" || *path.begin() == "solution.py";
    return is_taken ? say("run_file.taken", name) : Text();
}

Text fault_of_args(const Args& args) {
    Bytes size = 0;
    for (const std::string& arg : args) {
        size += arg.size() + sizeof(size_t);
        if (arg.find('\0') != arg.npos || size > kMaxArgsSize) {
            return say("run_file.bad_args", format_size(kMaxArgsSize));
        }
    }
    return {};
}

Files list_run_files(const fs::path& folder) {
    Files files;
    if (fs::is_directory(folder)) {
        add_run_files(files, folder, folder);
    }
    return files;
}

}  // namespace judge::problem
