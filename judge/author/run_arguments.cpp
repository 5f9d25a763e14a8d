#include "author/run_arguments.hpp"

#include "base/error.hpp"
#include "base/shell.hpp"

namespace judge::author {

size_t start_of_path(const std::string& arg) {
    return arg.starts_with('-') ? arg.find('=') + 1 : 0;
}

fs::path normal_path(const fs::path& typed) {
    const fs::path path = typed.lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

fs::path path_in(const std::string& arg) {
    return normal_path(arg.substr(start_of_path(arg)));
}

bool names_file(const problem::Args& args, const fs::path& path) {
    return std::ranges::any_of(args, [&](const std::string& arg) {
        const fs::path named = path_in(arg);
        return !named.empty() && is_within(path, named);
    });
}

// The bare name is left alone: it may well be a word to search for or to print.
void refuse_program_name(const std::string& program, const engine::TestCase& run,
                         const problem::Files& common) {
    const std::string script = program + ".py";
    const problem::Args commands[] = {{"./" + program},
                                      {"./" + program + ".exe"},
                                      {"./a.out"},
                                      {script},
                                      {"./" + script},
                                      {"python", script},
                                      {"python", "./" + script},
                                      {"python3", script},
                                      {"python3", "./" + script},
                                      {"java", program},
                                      {"java", program + ".java"},
                                      {"java", "Main"}};
    for (const problem::Args& command : commands) {
        const std::string file = normal_path(command.back());
        if (std::ranges::mismatch(command, run.args).in1 == command.end() &&
            find_blob(run.files, file) == nullptr && !common.contains(file)) {
            throw UserError(
                say("arguments.program_name",
                    shell_command(command.front(), {command.begin() + 1, command.end()})));
        }
    }
}

}  // namespace judge::author
