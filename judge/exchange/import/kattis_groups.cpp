#include "exchange/import/kattis_groups.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/score.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::exchange {
namespace {

using problem::Subtask;

// What has become of a subtask: groups whose scores add up to its own.
struct FlatSubtask {
    std::vector<size_t> groups;
    std::set<size_t> needed;  // it is rejected unless these groups pass
    bool needs_no_more = true;
    bool points_suffice = true;  // if those pass and it earns anything, it is accepted
};

class PackageFlattener {
public:
    explicit PackageFlattener(Problem& problem) : problem_(problem), scoring_(problem.scoring) {}

    void run() {
        problem_.groups.clear();
        const Subtask& root = scoring_.subtasks.front();
        const bool must_pass = scoring_.needs_acceptance || scoring_.is_all_or_nothing;
        if (scoring_.is_all_or_nothing && !is_strict(root)) {
            refuse(root, "grader_flags");
        }
        const FlatSubtask whole = flatten(root, 1, must_pass);
        if (must_pass) {
            require_acceptance(root, whole);
        }
        if (!engine::is_same_score(points_of(whole), scoring_.max_score)) {
            refuse(root, scoring_.needs_acceptance ? "range" : "max_score");
        }
        for (const auto& [group, others] : required_) {
            for (const size_t other : others) {
                if (problem_.groups[other].hidden && !problem_.groups[group].hidden) {
                    refuse(root, "grader_flags");
                }
                problem_.groups[group].required.push_back(problem_.groups[other].name);
            }
        }
    }

private:
    [[noreturn]] static void refuse(const Subtask& subtask, const char* key) {
        throw UserError(say("kattis.import_scoring", "data/" + subtask.name, key));
    }

    bool is_ignored(const Subtask& parent, const Subtask::Part& part) const {
        return parent.ignores_sample && !part.is_test &&
               scoring_.subtasks[part.index].name == problem::kSampleGroup;
    }

    // Whether it is accepted just when all its tests pass.
    bool is_strict(const Subtask& subtask) const {
        return !subtask.is_lenient() &&
               std::ranges::all_of(subtask.parts, [&](const Subtask::Part& part) {
                   return part.is_test || is_ignored(subtask, part) ||
                          (is_strict(scoring_.subtasks[part.index]) &&
                           scoring_.subtasks[part.index].require_pass.empty());
               });
    }

    double full_score(const Subtask& subtask) const {
        if (scoring_.is_all_or_nothing) {
            return subtask.name == problem::kSampleGroup ? 0 : scoring_.max_score;
        }
        std::vector<double> scores;
        for (const Subtask::Part& part : subtask.parts) {
            scores.push_back(part.is_test ? subtask.accept_score
                                          : full_score(scoring_.subtasks[part.index]));
        }
        const double score = subtask.aggregation == Subtask::Aggregation::kPassFail
                                 ? subtask.max_score
                                 : problem::aggregate(subtask.aggregation, scores);
        if (score < 0 || !engine::is_at_most(score, subtask.max_score)) {
            refuse(subtask, scoring_.needs_acceptance ? "range" : "max_score");
        }
        return score;
    }

    // Whether a test that fails leaves it nothing.
    bool is_all_or_none(const Subtask& subtask) const {
        return subtask.aggregation == Subtask::Aggregation::kPassFail ||
               ((subtask.aggregation == Subtask::Aggregation::kMin || subtask.parts.size() == 1) &&
                std::ranges::all_of(subtask.parts, [&](const Subtask::Part& part) {
                    return part.is_test ? subtask.reject_score == 0
                                        : is_all_or_none(scoring_.subtasks[part.index]);
                }));
    }

    bool has_reject_score(const Subtask& subtask) const {
        return std::ranges::any_of(subtask.parts, [&](const Subtask::Part& part) {
            return part.is_test ? subtask.reject_score != 0
                                : has_reject_score(scoring_.subtasks[part.index]);
        });
    }

    double points_of(const FlatSubtask& flat) const {
        double points = 0;
        for (const size_t group : flat.groups) {
            points += problem_.groups[group].points;
        }
        return points;
    }

    bool earns_only_if_accepted(const FlatSubtask& flat) {
        return flat.points_suffice && std::ranges::all_of(flat.groups, [&](size_t index) {
                   const problem::Group& group = problem_.groups[index];
                   return group.points == 0 || std::ranges::all_of(flat.needed, [&](size_t other) {
                              return other == index ? !group.scores_each && !group.scores_best
                                                    : required_[index].contains(other);
                          });
               });
    }

    void take_tests(const Subtask& subtask, problem::UniqueNames& names,
                    const std::string& folder) {
        for (const Subtask::Part& part : subtask.parts) {
            if (!part.is_test) {
                take_tests(scoring_.subtasks[part.index], names, folder);
                continue;
            }
            problem::Test& test = problem_.tests[part.index];
            test.group = problem_.groups.size() - 1;
            test.name =
                problem_.groups.back().name + "/" + names.add(test.name.substr(folder.size() + 1));
        }
    }

    FlatSubtask one_group(const Subtask& subtask, problem::Group group) {
        const bool is_sample = !subtask.name.starts_with("secret");
        const std::string own = subtask.name.substr(is_sample ? 0 : subtask.name.find('/') + 1);
        group.name = subtask.name == problem::kSampleGroup ? own : names_.add(own);
        group.hidden = !is_sample;
        problem_.groups.push_back(group);
        problem::UniqueNames names;
        take_tests(subtask, names, subtask.name);
        const size_t index = problem_.groups.size() - 1;
        return {.groups = {index}, .needed = {index}};
    }

    // `must_pass` if its rejection would leave the submission nothing.
    FlatSubtask flatten(const Subtask& subtask, double scale, bool must_pass) {
        const bool is_root = subtask.name.empty();
        const bool is_leaf = std::ranges::all_of(subtask.parts, &Subtask::Part::is_test);
        const double points = is_root ? 0 : scale * full_score(subtask);
        const bool is_plain =
            is_all_or_none(subtask) || (points == 0 && !has_reject_score(subtask));
        FlatSubtask flat =
            !is_root && is_strict(subtask) && (must_pass || is_plain)
                ? one_group(subtask, {.points = points})
            : is_leaf ? flatten_tests(subtask, points, is_plain)
                      : flatten_folders(subtask, scale, must_pass && !subtask.is_lenient());
        for (const std::string& name : subtask.require_pass) {
            for (const size_t group : flat.groups) {
                required_[group].insert(needs_[name].begin(), needs_[name].end());
            }
        }
        needs_[subtask.name] = flat.needed;
        return flat;
    }

    FlatSubtask flatten_tests(const Subtask& subtask, double points, bool is_plain) {
        if (!is_plain && (subtask.reject_score != 0 || subtask.stops_at_rejection)) {
            refuse(subtask, subtask.reject_score != 0 ? "reject_score" : "on_reject: break");
        }
        const bool is_best = subtask.aggregation == Subtask::Aggregation::kMax;
        FlatSubtask flat = one_group(subtask, {.points = points,
                                               .scores_each = !is_plain && !is_best,
                                               .scores_best = !is_plain && is_best});
        if (subtask.is_lenient()) {
            flat.needed.clear();
            flat.needs_no_more = subtask.verdict_rule == Subtask::VerdictRule::kAlwaysAccept;
        }
        return flat;
    }

    FlatSubtask flatten_folders(const Subtask& subtask, double scale, bool must_pass) {
        const auto count = std::ranges::count_if(
            subtask.parts, [&](const Subtask::Part& part) { return !is_ignored(subtask, part); });
        if (std::ranges::any_of(subtask.parts, &Subtask::Part::is_test)) {
            throw UserError(say("kattis.import_mixed", "data/" + subtask.name));
        }
        if (subtask.aggregation == Subtask::Aggregation::kAverage &&
            (must_pass || !subtask.stops_at_rejection)) {
            scale /= static_cast<double>(count);
        } else if (subtask.aggregation != Subtask::Aggregation::kSum &&
                   (count > 1 || !scoring_.needs_acceptance) && !scoring_.is_all_or_nothing) {
            refuse(subtask, scoring_.needs_acceptance ? "grader_flags" : "score_aggregation");
        }
        std::vector<FlatSubtask> parts;
        for (const Subtask::Part& part : subtask.parts) {
            const Subtask& inner = scoring_.subtasks[part.index];
            if (is_ignored(subtask, part)) {
                needs_[inner.name] = one_group(inner, {}).needed;
            } else {
                parts.push_back(flatten(inner, scoring_.is_all_or_nothing ? 1 : scale, must_pass));
            }
        }
        if (subtask.stops_at_rejection && !must_pass) {
            chain(subtask, parts);
        }
        return combine(subtask, parts);
    }

    // Each part counts only if those before it are accepted.
    void chain(const Subtask& subtask, const std::vector<FlatSubtask>& parts) {
        std::set<size_t> earlier;
        for (const FlatSubtask& part : parts) {
            if (!part.needs_no_more && &part != &parts.back()) {
                refuse(subtask, "on_reject: break");
            }
            for (const size_t group : part.groups) {
                required_[group].insert(earlier.begin(), earlier.end());
            }
            earlier.insert(part.needed.begin(), part.needed.end());
        }
    }

    FlatSubtask combine(const Subtask& subtask, const std::vector<FlatSubtask>& parts) {
        FlatSubtask flat;
        for (const FlatSubtask& part : parts) {
            flat.groups.insert(flat.groups.end(), part.groups.begin(), part.groups.end());
        }
        if (subtask.verdict_rule == Subtask::VerdictRule::kAlwaysAccept) {
            return flat;
        }
        const double points = points_of(flat);
        for (const FlatSubtask& part : parts) {
            if (subtask.accepts_if_any_accepted && parts.size() > 1) {
                flat.needs_no_more = false;
                flat.points_suffice &= earns_only_if_accepted(part);
            } else {
                flat.needed.insert(part.needed.begin(), part.needed.end());
                flat.needs_no_more &= part.needs_no_more;
                flat.points_suffice &=
                    part.needs_no_more ||
                    (part.points_suffice && engine::is_at_most(points, points_of(part)));
            }
        }
        return flat;
    }

    // The groups that must pass cannot all require each other, so the last takes their points.
    void require_acceptance(const Subtask& root, const FlatSubtask& whole) {
        if (!whole.points_suffice) {
            refuse(root, "accept_if_any_accepted");
        }
        for (const size_t index : whole.needed) {
            problem::Group& group = problem_.groups[index];
            group.scores_each = group.scores_best = false;
            if (const size_t last = *whole.needed.rbegin(); index != last) {
                problem_.groups[last].points += std::exchange(group.points, 0);
            }
        }
        for (const size_t index : whole.groups) {
            if (problem_.groups[index].points != 0) {
                required_[index].insert(whole.needed.begin(), whole.needed.end());
                required_[index].erase(index);
            }
        }
    }

    Problem& problem_;
    const problem::Scoring& scoring_;
    problem::UniqueNames names_{problem::kSampleGroup};
    std::map<size_t, std::set<size_t>> required_;    // of each group
    std::map<std::string, std::set<size_t>> needs_;  // of each subtask so far
};

}  // namespace

void regroup_package(Problem& problem) {
    PackageFlattener(problem).run();
}

}  // namespace judge::exchange
