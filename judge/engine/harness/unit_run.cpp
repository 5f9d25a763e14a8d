#include "engine/harness/unit_run.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kLongestFailure = 2 * kKiB;

}  // namespace

UnitRun::UnitRun() : token_(random_token()) {}

sandbox::Request UnitRun::prepared(sandbox::Request request) const {
    request.environment.push_back("JUDGE_TOKEN=" + token_);
    request.collect = "out";
    return request;
}

Outcome UnitRun::outcome(const sandbox::Facts& facts) const {
    const Blob* file = find_blob(facts.files, "report");
    const std::string report = file != nullptr ? file->text(kLongestFailure) : "";
    const auto says = [&](const char* word) {
        return report.starts_with(token_ + "\n" + word + "\n");
    };
    if (says("passed")) {
        return {};
    }
    if (says("none")) {
        throw JudgeError(say("unit.not_built"));
    }
    if (!says("failed")) {
        return {Verdict::kRE, say("unit.ended_early")};
    }
    std::string_view failure = trim(std::string_view(report).substr(report.find("\nfailed\n") + 8));
    failure.remove_prefix(failure.starts_with(compile::kHere) ? compile::kHere.size() : 0);
    return {Verdict::kWA, failure};
}

}  // namespace judge::engine
