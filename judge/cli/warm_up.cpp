#include "cli/warm_up.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/environment.hpp"

namespace judge::cli {
namespace {

// With none of the caller's streams, so that nobody who reads them waits for it.
void start_detached(std::vector<std::string> command) {
    // A judge that lives on, as with --watch, would gather zombies.
    static std::vector<pid_t> started;
    std::erase_if(started, [](pid_t pid) { return ::waitpid(pid, nullptr, WNOHANG) != 0; });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    // It keeps the process group, so Ctrl-C in a script's loop ends it too.
    if (pid_t pid = -1;
        ::posix_spawn(&pid, "/proc/self/exe", &actions, nullptr, arguments.data(), environ) == 0) {
        ::setpriority(PRIO_PROCESS, static_cast<id_t>(pid), PRIO_MAX);
        started.push_back(pid);
    }
    posix_spawn_file_actions_destroy(&actions);
}

}  // namespace

void warm_up_for_next_time(Context& context, const Source& source) {
    constexpr Bytes kLeastUsefulCache = 512 * kMiB;
    Engine& engine = context.engine();
    const compile::Preamble preamble = compile::preamble_of(source.units.front().text);
    if (source.language->precompile.empty() || environment_variable("JUDGE_WARM_UP") == "0" ||
        engine.cache.size_limit() < kLeastUsefulCache ||
        ::access(engine.cache.folder().c_str(), W_OK) != 0 ||
        !engine.compiler.precompiler().has_missed(engine.compiler.toolchain(*source.language),
                                                  preamble)) {
        return;
    }
    std::vector<std::string> command{
        "judge",       "cache",
        "warm",        "--if-idle",
        "--language",  source.language->id,
        "--isolation", std::string(sandbox::name_of(engine.sandbox.isolation()))};
    if (context.find_course() != nullptr) {
        command.insert(command.end(), {"--root", context.course_root().string()});
    }
    command.insert(command.end(), preamble.begin(), preamble.end());
    start_detached(std::move(command));
}

}  // namespace judge::cli
