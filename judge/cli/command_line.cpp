#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <sstream>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/shell.hpp"
#include "base/strings.hpp"

namespace judge::cli {
namespace {

constexpr Bytes kLargestPastedInput = 200;

// "judge" if that finds this very program; else as it was called.
std::string program_name() {
    std::istringstream folders(environment_variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path found = fs::path(folder) / "judge";
        if (std::error_code missing; fs::is_regular_file(found, missing)) {
            return fs::equivalent(found, program_invocation_name, missing)
                       ? "judge"
                       : program_invocation_name;
        }
    }
    return program_invocation_name;
}

fs::path folder_to_save_in() {
    return ::access(".", W_OK) == 0 ? "" : fs::temp_directory_path();
}

// Under the first name that is free, or that holds this input already.
fs::path save_input(const fs::path& folder, const Blob& input) {
    for (size_t number = 1;; ++number) {
        fs::path file = folder / (number == 1 ? "counterexample.txt"
                                              : fmt::format("counterexample-{}.txt", number));
        if (!fs::exists(fs::symlink_status(file))) {
            StagedFile staged(file);
            staged.append(input);
            if (staged.publish_if_new()) {
                return file;
            }
        } else if (file_holds(file, input)) {
            return file;
        }
    }
}

}  // namespace

std::string command_line(std::string_view command, const std::string& problem,
                         const std::string& file, const Arguments& arguments) {
    std::string line = fmt::format("{} {} {} {}", shell_word(program_name()), command,
                                   shell_word(problem), path_word(file));
    for (const char* option : {"--root", "--isolation", "--lang", "--encoding"}) {
        if (const std::optional<std::string> value = arguments.find(option)) {
            line += fmt::format(" {} {}", option, path_word(*value));
        }
    }
    return line;
}

std::string with_files(std::string run_line, const std::vector<NamedBlob>& files) try {
    for (const NamedBlob& file : files) {
        run_line += " --file " + path_word(file.name + "=" +
                                           save_input(folder_to_save_in(), file.content).string());
    }
    return run_line;
} catch (const std::exception&) {
    return "";  // the explanation is still worth showing
}

std::string with_input(const std::string& run_line, const Blob& input) {
    if (input.size() <= kLargestPastedInput) {
        return printf_call(input.text()) + " | " + run_line;
    }
    try {
        return run_line + " --input " + path_word(save_input(folder_to_save_in(), input).string());
    } catch (const std::exception&) {
        return "";  // the explanation is still worth showing
    }
}

}  // namespace judge::cli
