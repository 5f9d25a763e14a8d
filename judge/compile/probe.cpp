#include "compile/probe.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "base/resources.hpp"
#include "base/strings.hpp"

namespace judge::compile {

Resources language_files();

namespace {

// Empty if the script fails.
std::string output_of_script(std::string script) {
    Pipe pipe;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe.writer.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char name[] = "sh";
    char option[] = "-c";
    char* arguments[] = {name, option, script.data(), nullptr};
    pid_t pid = -1;
    const int error = ::posix_spawn(&pid, "/bin/sh", &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "start /bin/sh");
    }
    pipe.writer.reset();
    const std::string output = read_stream(pipe.reader.get(), "a probe's output", kMiB).text();
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0));
    return status == 0 ? output : "";
}

// Only the parts that a toolchain needs, since a prefix may be a home folder.
void add_prefix(Installation& installation, const fs::path& given) {
    std::error_code error;
    const fs::path prefix = fs::canonical(given, error);
    if (error || prefix == "/usr") {  // the sandbox shows the system's own anyway
        return;
    }
    const char* home = std::getenv("HOME");
    const bool is_home = home != nullptr && fs::equivalent(prefix, home, error);
    for (const fs::directory_entry& entry : fs::directory_iterator(prefix, error)) {
        const std::string name = entry.path().filename().string();
        if (name == "lib" || name == "lib64" || name == "libexec" || name == "include" ||
            name == "conf" || name == "release" || (name == "bin" && !is_home) ||
            name.ends_with("-linux-gnu")) {
            installation.readable.push_back(entry.path().string());
        }
    }
    installation.search_path += (prefix / "bin").string() + ":";
}

}  // namespace

Installation probe_installation(const Language& language) {
    const std::string said = output_of_script(
        std::string(find_resource(language_files(), "probes.sh")) + "\n" + language.probe);
    Installation installation;
    Hasher hasher;
    hasher.add(said);
    for (const std::string_view line : split_lines(said)) {
        const std::string_view key = line.substr(0, line.find('='));
        const std::string value(line.substr(std::min(line.size(), key.size() + 1)));
        if (key == "tool" && fs::is_regular_file(value)) {
            const std::string tool = fs::absolute(value).string();
            installation.tools.push_back(tool);
            if (!is_within(fs::canonical(tool), "/usr/bin") || !tool.starts_with("/usr/bin/")) {
                installation.readable.push_back(tool);
            }
            hasher.add(fs::file_size(tool))
                .add(fs::last_write_time(tool).time_since_epoch().count());
        } else if (key == "prefix") {
            add_prefix(installation, value);
        } else if (key == "read") {
            installation.readable.push_back(value);
        } else if (key == "version") {
            installation.version = value;
        }
    }
    std::ranges::sort(installation.readable);
    installation.search_path += "/usr/bin:/bin";
    installation.hash = hasher.finish();
    return installation;
}

}  // namespace judge::compile
