// Polygon's points policies and dependencies, as the groups of a course.

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/score.hpp"
#include "exchange/import/polygon_parts.hpp"
#include "problem/course/group_scoring.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::exchange {
namespace {

constexpr double kPolygonPassPoints = 100;

struct PolygonGroup {
    std::string name;  // in the course
    bool is_complete = false;
    double points = 0;
    std::vector<std::string> dependencies;
    bool is_depended_on = false;
    std::vector<const PolygonTest*> tests;
};

class PolygonGrouping {
public:
    PolygonGrouping(const std::vector<PolygonTest>& tests, Problem& problem) : problem_(problem) {
        for (const PolygonTest& test : tests) {
            const auto [group, is_new] = groups_.try_emplace(test.group);
            if (is_new) {
                order_.push_back(&group->second);
                group->second.name = names_.add(test.group.empty() ? "main" : test.group);
            }
            group->second.tests.push_back(&test);
            group->second.points += test.points;
            (test.is_sample ? samples_ : secrets_).push_back(&test);
        }
    }

    void read_rules(const pugi::xml_node& rules) {
        const std::string name = rules.attribute("name").value();
        const std::string policy = rules.attribute("points-policy").value();
        if (policy != "complete-group" && policy != "each-test") {
            throw UserError(say("polygon.value", "points-policy", policy));
        }
        PolygonGroup& group = groups_[name];
        group.is_complete = policy == "complete-group";
        const double points =
            polygon_number(rules.attribute("points").value(), "points", 0, 1e6, group.points);
        if (group.is_complete && group.points == 0 && !group.tests.empty()) {
            group.points = points;
        } else if (!engine::is_same_score(points, group.points)) {
            throw UserError(say("polygon.group_points", name, format_points(points),
                                format_points(group.points)));
        }
        for (const pugi::xml_node dependency : rules.child("dependencies").children("dependency")) {
            const std::string other = dependency.attribute("group").value();
            if (other.empty() || groups_[other].tests.empty()) {
                throw UserError(say("polygon.no_group", name, other));
            }
            group.dependencies.push_back(other);
            groups_[other].is_depended_on = true;
        }
    }

    void lay_out(CheckerPoints checker_points) {
        if (std::ranges::all_of(order_, [](const PolygonGroup* own) { return own->points == 0; })) {
            if (checker_points != CheckerPoints::kNever) {
                throw UserError(say("polygon.no_total"));
            }
            lay_out_pass_fail();
            return;
        }
        const auto shown = std::ranges::find_if(order_, [&](const PolygonGroup* own) {
            return own->tests == samples_ && own->dependencies.empty();
        });
        if (shown != order_.end()) {
            (*shown)->name = problem::kSampleGroup;
        } else {
            add({.name = std::string(problem::kSampleGroup)}, samples_);
        }
        for (const PolygonGroup* own : order_) {
            require_known_rule(*own, checker_points);
            add_scored(*own);
        }
    }

private:
    // Without points a submission is accepted or not, and a sample counts as any test does.
    void lay_out_pass_fail() {
        const std::string sample(problem::kSampleGroup);
        add({.name = sample, .points = secrets_.empty() ? kPolygonPassPoints : 0}, samples_);
        add({.name = "main",
             .points = kPolygonPassPoints,
             .hidden = true,
             .required = samples_.empty() ? std::vector<std::string>() : std::vector{sample}},
            secrets_);
    }

    // A partial result lowers the points of the groups that depend on it, which "requires" cannot
    // do. What a complete group makes of absolute points is nowhere stated.
    static void require_known_rule(const PolygonGroup& own, CheckerPoints checker_points) {
        if (checker_points != CheckerPoints::kNever && !own.dependencies.empty()) {
            throw UserError(say("polygon.partial_rule", own.name, "<dependencies>"));
        }
        if (checker_points == CheckerPoints::kAbsolute && own.is_complete && own.points > 0 &&
            (own.tests.size() > 1 || own.tests.front()->points != own.points)) {
            throw UserError(say("polygon.partial_rule", own.name, "complete-group"));
        }
    }

    void add_scored(PolygonGroup own) {
        problem::Group group{.name = own.name,
                             .points = own.points,
                             .hidden = own.name != problem::kSampleGroup,
                             .scores_each = !own.is_complete && own.points > 0};
        for (const std::string& other : own.dependencies) {
            group.required.push_back(groups_.at(other).name);
        }
        // A sample stays in its own group too, if it can cost points there.
        if (group.hidden && !own.is_depended_on && (!own.is_complete || own.points == 0)) {
            std::erase_if(own.tests, [](const PolygonTest* test) {
                return test->is_sample && test->points == 0;
            });
        }
        add(group, own.tests);
    }

    void add(const problem::Group& group, const std::vector<const PolygonTest*>& tests) {
        if (tests.empty()) {
            return;
        }
        const bool has_weights =
            group.scores_each && std::ranges::any_of(tests, [&](const PolygonTest* test) {
                return test->points != tests.front()->points;
            });
        for (const PolygonTest* source : tests) {
            problem::Test& test = problem_.tests.emplace_back(source->test);
            test.name = group.name + "/" + test.name;
            test.group = problem_.groups.size();
            test.weight = has_weights ? std::optional(source->points) : std::nullopt;
        }
        problem_.groups.push_back(group);
    }

    Problem& problem_;
    problem::UniqueNames names_{problem::kSampleGroup};
    std::map<std::string, PolygonGroup> groups_;  // by Polygon's names
    std::vector<PolygonGroup*> order_;            // those that have tests
    std::vector<const PolygonTest*> samples_;
    std::vector<const PolygonTest*> secrets_;
};

}  // namespace

void group_polygon_tests(const pugi::xml_node& testset, const std::vector<PolygonTest>& tests,
                         CheckerPoints checker_points, Problem& problem) {
    PolygonGrouping grouping(tests, problem);
    for (const pugi::xml_node rules : testset.child("groups").children("group")) {
        grouping.read_rules(rules);
    }
    grouping.lay_out(checker_points);
    // It throws for dependencies that go round in a circle.
    problem.scoring = problem::scoring_by_groups(problem);
}

}  // namespace judge::exchange
