#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "compile/language.hpp"
#include "problem/problem.hpp"

namespace judge::cli {

// `stop` is triggered by a newer save, and the round may then throw Interrupted.
using Round = std::function<void(const std::stop_token& stop)>;

// Plays a round now, and again whenever the solution's content or the problem's files change. It
// ends only by an exception, as on Ctrl-C. It polls, since inotify is silent on WSL's Windows
// drives and loses a file that an editor saves by rename.
[[noreturn]] void watch(const fs::path& file, const Languages& languages, const Problem& problem,
                        const Round& round);

}  // namespace judge::cli
