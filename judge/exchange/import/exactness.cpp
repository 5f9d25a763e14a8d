#include "exchange/import/exactness.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "exchange/templates.hpp"

namespace judge::exchange {
namespace {

// A course takes it for the end of a line, and the other systems do not.
bool has_lone_return(const Blob& file) {
    bool found = false;
    char previous = '\n';
    file.for_each_chunk([&](std::string_view chunk) {
        for (const char c : chunk) {
            found |= std::exchange(previous, c) == '\r' && c != '\n';
        }
    });
    return found;
}

}  // namespace

void refuse_setting(const std::string& setting) {
    throw UserError(say("import.needs", setting));
}

Duration exact_time_limit(double milliseconds) {
    if (milliseconds < 10 || milliseconds > 600'000) {
        throw UserError(say("import.time_range", fmt::to_string(milliseconds)));
    }
    return from_seconds(milliseconds / 1000);
}

Bytes exact_memory_limit(double mebibytes) {
    if (mebibytes < 8 || mebibytes > 65536 || mebibytes != std::floor(mebibytes)) {
        throw UserError(say("import.memory_range", fmt::to_string(mebibytes)));
    }
    return static_cast<Bytes>(mebibytes) * kMiB;
}

void require_usable_answers(const Problem& problem) {
    bool expects_output = false;
    for (const problem::Test& test : problem.tests) {
        const Blob answer = open_file(test.answer, problem::kMaxTestFileSize);
        if (has_lone_return(answer)) {
            throw UserError(say("import.lone_return", test.name));
        }
        expects_output |= answer.text(kKiB).find_first_not_of(" \t\r\n") != std::string::npos ||
                          answer.size() > kKiB;
    }
    if (!expects_output) {
        throw UserError(say(problem.tests.empty() ? "import.no_tests" : "import.empty_answers"));
    }
}

void compare_with(const ImportJob& job, const std::string& checker_source, Problem& problem) {
    job.keep("checker.cpp", checker_source);
    job.keep("rejection.h", template_text("rejection.h"));
    problem.checker = {job.scratch, {"checker.cpp"}, {"rejection.h"}};
    problem.has_one_answer = true;
}

}  // namespace judge::exchange
