// HUSTOJ writes an item's tests to files (admin/problem_import_xml.php), and scores them by the
// files' names (judge_client.cc). The sample is one of them.

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/exactness.hpp"
#include "exchange/import/fps_parts.hpp"
#include "intake/file_names.hpp"

namespace judge::exchange {
namespace {

constexpr double kUnmarkedPoints = 10;

// By the names of the tests. A later one replaces an earlier one.
std::map<std::string, pugi::xml_node> fps_files(const pugi::xml_node& item,
                                                const std::string& side) {
    std::map<std::string, pugi::xml_node> files;
    if (const pugi::xml_node sample = item.child(("sample_" + side).c_str());
        !fps_text(sample).empty()) {
        files["sample"] = sample;
    }
    const std::string tag = "test_" + side;
    size_t number = 0;
    for (const pugi::xml_node file : item.children(tag.c_str())) {
        const std::string name = file.attribute("name").value();
        if (contains(name, "/")) {
            refuse_setting(fmt::format("<{} name=\"{}\">", tag, name));
        }
        files[name.empty() ? "test" + std::to_string(number) : name] = file;
        ++number;
    }
    return files;
}

// "big[30]" is worth 30.
std::optional<double> mark_in_name(const std::string& name) {
    const size_t bracket = name.find('[');
    if (bracket == 0 || bracket == std::string::npos) {
        return std::nullopt;
    }
    std::string_view rest = trim(std::string_view(name).substr(bracket + 1));
    rest.remove_prefix(rest.starts_with('+') ? 1 : 0);
    int mark = 0;
    const std::errc error = std::from_chars(rest.data(), rest.data() + rest.size(), mark).ec;
    if (error == std::errc::result_out_of_range || mark < 0 || mark > 1'000'000) {
        refuse_setting(name);
    }
    return error == std::errc() ? std::optional<double>(mark) : std::nullopt;
}

struct FpsTest {
    std::string name;
    pugi::xml_node input;
    pugi::xml_node output;
    double mark = 0;
};

std::vector<FpsTest> paired_fps_tests(const pugi::xml_node& item, Problem& problem) {
    std::map<std::string, pugi::xml_node> outputs = fps_files(item, "output");
    std::vector<FpsTest> tests;
    for (const auto& [name, input] : fps_files(item, "input")) {
        const auto output = outputs.extract(name);
        if (!output) {
            throw UserError(say("import.no_output", name));
        }
        tests.push_back({name, input, output.mapped()});
    }
    outputs.erase("sample");  // the statement shows it
    std::vector<std::string> left;
    left.reserve(outputs.size());
    for (const auto& [name, output] : outputs) {
        left.push_back(name + ".out");
    }
    if (!left.empty()) {
        problem.skipped.push_back(say("import.files_left", intake::list_of_names(left)));
    }
    std::ranges::sort(tests, natural_less, &FpsTest::name);
    return tests;
}

std::string subtask_of(const FpsTest& test) {
    return test.name.substr(0, test.name.find('.'));
}

// Tests have equal shares of 100, unless a name holds a mark. Then marks are points, up to 100 in
// all, and tests whose names agree up to a dot earn theirs together or not at all.
struct FpsScoring {
    std::map<std::string, size_t> subtask_sizes;  // empty without marks
    double total = 0;

    explicit FpsScoring(std::vector<FpsTest>& tests) {
        bool has_marks = false;
        for (FpsTest& test : tests) {
            const std::optional<double> mark = mark_in_name(test.name);
            has_marks |= mark.has_value();
            total += test.mark = mark.value_or(kUnmarkedPoints);
            ++subtask_sizes[subtask_of(test)];
        }
        if (!has_marks || total == 0) {
            subtask_sizes.clear();
            total = 0;
            for (FpsTest& test : tests) {
                total += test.mark = 1;
            }
        }
    }

    // problem.json keeps six decimals, so running totals are rounded, and the groups add up.
    double points(double marks_before, double marks) const {
        const double scale = subtask_sizes.empty() || total > 100 ? 100 / total : 1;
        const auto millionths = [&](double sum) { return std::round(sum * scale * 1e6); };
        return (millionths(marks_before + marks) - millionths(marks_before)) / 1e6;
    }

    // Empty if the test stands alone.
    std::optional<std::string> subtask(const FpsTest& test) const {
        const auto found = subtask_sizes.find(subtask_of(test));
        return found != subtask_sizes.end() && found->second > 1 ? std::optional(found->first)
                                                                 : std::nullopt;
    }
};

}  // namespace

void add_fps_tests(const ImportJob& job, const pugi::xml_node& item, Problem& problem) {
    std::vector<FpsTest> tests = paired_fps_tests(item, problem);
    const FpsScoring scoring(tests);
    // The sample, the other tests that stand alone, and then the subtasks.
    std::vector<std::vector<FpsTest>> groups(2);
    std::map<std::string, size_t> places;
    for (const FpsTest& test : tests) {
        const bool is_shown =
            test.input == item.child("sample_input") && test.output == item.child("sample_output");
        const std::optional<std::string> subtask = scoring.subtask(test);
        const size_t place = subtask    ? places.try_emplace(*subtask, groups.size()).first->second
                             : is_shown ? 0
                                        : 1;
        groups.resize(std::max(groups.size(), place + 1));
        groups[place].push_back(test);
    }
    double marks_before = 0;
    for (size_t place = 0; place < groups.size(); ++place) {
        problem::Group group{.name = place == 0   ? std::string(problem::kSampleGroup)
                                     : place == 1 ? "main"
                                                  : fmt::format("subtask{}", place - 1),
                             .hidden = place != 0,
                             .scores_each = place == 1};
        double marks = 0;
        size_t number = 0;
        for (const FpsTest& test : groups[place]) {
            const std::string name = fmt::format("{}/{}", group.name, ++number);
            const std::string stem = problem.id + "/" + name;
            const bool has_weight = group.scores_each && !scoring.subtask_sizes.empty();
            problem.tests.push_back(
                {.name = name,
                 .group = problem.groups.size(),
                 .input = job.keep(stem + ".in", fps_text(test.input)),
                 .answer = job.keep(stem + ".ans", fps_text(test.output)),
                 .weight = has_weight ? std::optional(test.mark) : std::nullopt});
            marks += test.mark;
        }
        if (number != 0) {
            group.points = scoring.points(marks_before, marks);
            marks_before += marks;
            problem.groups.push_back(std::move(group));
        }
    }
}

}  // namespace judge::exchange
