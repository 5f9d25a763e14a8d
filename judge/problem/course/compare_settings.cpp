#include "problem/course/compare_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/comparison.hpp"
#include "problem/full_points.hpp"

namespace judge::problem {
namespace {

constexpr const char* kTokenSwitches[] = {"case_sensitive", "space_change_sensitive"};
constexpr const char* kTolerances[] = {"float_tolerance", "float_absolute_tolerance",
                                       "float_relative_tolerance"};

Args read_numeric_options(const Settings& options, const std::string& mode) {
    Args flags;
    for (const char* flag : kTolerances) {
        if (!options.has(flag)) {
            continue;
        }
        if (mode != "lines" && mode != "tokens") {
            options.fail(
                fmt::format(R"("{}" needs "mode": "lines" or "tokens", not "{}")", flag, mode));
        }
        flags.insert(flags.end(), {flag, fmt::to_string(options.number(flag, 0, 1e18))});
    }
    if (options.has(kFullPoints)) {
        std::ranges::copy(full_points_args(options.number(kFullPoints, 0, kMostFullPoints)),
                          std::back_inserter(flags));
    }
    return flags;
}

// `base` gives what the options leave open, unless they name a mode.
Args read_compare_options(const Settings& options, Args base) {
    options.allow_only({"mode", "case_sensitive", "space_change_sensitive", "float_tolerance",
                        "float_absolute_tolerance", "float_relative_tolerance", kFullPoints});
    const std::string mode = to_lower(trim(options.get_or("mode", mode_of(base))));
    if (mode_of({mode}) != mode) {
        options.fail(R"("mode" is "lines", "tokens", "exact" or "pattern", not ")" + mode + '"');
    }
    if (options.has("mode")) {
        base.clear();
    }
    Args flags = mode == "tokens" ? Args() : Args{mode};
    for (const std::string_view flag : kTokenSwitches) {
        const std::string key(flag);
        const bool is_on = options.get_or(key.c_str(), std::erase(base, key) != 0);
        const bool is_implied = is_on && (key == "case_sensitive" || mode == "exact");
        if (mode != "tokens" && options.has(key.c_str()) && !is_implied) {
            options.fail(
                fmt::format(R"("{}": {} needs "mode": "tokens", not "{}")", key, is_on, mode));
        }
        if (is_on) {
            flags.push_back(key);
        }
    }
    const Args numbers = read_numeric_options(options, mode);
    std::ranges::copy(numbers.empty() ? without_mode(base) : numbers, std::back_inserter(flags));
    return flags;
}

}  // namespace

Args read_comparison(const Settings& manifest) {
    if (!manifest.has("compare")) {
        return {"lines"};
    }
    const Settings options = manifest.object("compare");
    // Whoever sets an option of "tokens" means that mode.
    const bool means_tokens =
        std::ranges::any_of(kTokenSwitches, [&](const char* key) { return options.has(key); });
    return read_compare_options(options, means_tokens ? Args() : Args{"lines"});
}

Args read_test_comparison(const Settings& settings, const Args& of_problem) {
    return read_compare_options(settings.object("compare"), of_problem);
}

void settle_comparison(Problem& problem) {
    const bool is_used = uses_comparison(problem);
    const auto settle = [&](Args& args, const std::string& name) {
        const std::string mode = mode_of(args);
        if (!is_used && (mode == "exact" || mode == "pattern")) {
            throw JudgeError(say("compare.mode_unused", name, mode));
        }
        args = is_used ? args : without_mode(args);
    };
    require_sound_full_points(problem);
    settle(problem.checker_args, problem.id);
    for (Test& test : problem.tests) {
        if (test.checker_args) {
            settle(*test.checker_args, test.name);
        }
        if (test.recipe && !problem.checker && mode_of(problem, test) == "pattern") {
            throw JudgeError(say("compare.generated_pattern", test.name));
        }
    }
}

}  // namespace judge::problem
