#include "cli/commands/test_views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "author/changes_json.hpp"
#include "base/strings.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

// The solutions that the test catches, and those of which it tells nothing.
std::string view_encounters(const report::Display& display,
                            const std::vector<author::Encounter>& encounters) {
    if (encounters.size() == 1 && encounters.front().verdict == Verdict::kAC) {
        return "";  // a new problem has only its reference
    }
    report::Table table({{}, {}, {}});
    size_t tried = 0;
    size_t caught = 0;
    for (const author::Encounter& encounter : encounters) {
        tried += encounter.caught || encounter.verdict == Verdict::kAC ? 1 : 0;
        caught += encounter.caught ? 1 : 0;
        if (encounter.verdict != Verdict::kAC) {
            table.add({{problem::code_of(encounter.verdict),
                        encounter.caught ? report::Style::kBad : report::Style::kDim},
                       {encounter.solution.name},
                       {encounter.message}});
        }
    }
    return display.paragraph(say("author.catches", caught, tried)) + table.render(display, 2);
}

std::string view_test_notes(const report::Display& display, const std::vector<Text>& notes) {
    std::string view;
    for (const Text& note : notes) {
        view += display.paragraph(note, 2, report::Style::kWarning);
    }
    return view;
}

report::Cell origin_cell(const author::ListedTest& listed) {
    if (listed.fault) {
        return {*listed.fault, report::Style::kBad};
    }
    if (const auto& recipe = listed.test.recipe) {
        return {say("author.generated", fmt::format("{}", fmt::join(recipe->args, " ")))};
    }
    return {listed.run.empty() ? say("author.stored") : listed.run};
}

}  // namespace

std::string view_added_test(const report::Display& display, const std::string& problem,
                            const author::AddedTest& added) {
    const Text summary = say("author.added", added.slot.name, format_size(added.data.input.size()),
                             format_size(added.data.answer.size()));
    std::string view = display.paragraph(summary, 0, report::Style::kGood) +
                       display.paragraph(author::run_summary(problem, added.data), 2) +
                       view_test_notes(display, added.notes) +
                       view_encounters(display, added.encounters);
    for (const author::Encounter& encounter : added.encounters) {
        if (encounter.surprising) {
            const Text warning = say("author.surprise", encounter.solution.name, added.slot.group);
            view += display.paragraph(warning, 0, report::Style::kWarning);
        }
    }
    return view;
}

std::string view_added_tests(const report::Display& display, const author::AddedTests& added) {
    std::string view = display.paragraph(author::summary_of(added), 0, report::Style::kGood);
    report::Table runs({{}, {}});
    for (size_t i = 0; i < added.slots.size(); ++i) {
        if (!added.runs[i].empty()) {
            runs.add({{added.slots[i].name}, {added.runs[i]}});
        }
    }
    return view + runs.render(display, 2) + view_test_notes(display, added.notes) +
           view_test_notes(display, added.left);
}

std::string view_test_list(const report::Display& display,
                           const std::vector<author::ListedTest>& tests) {
    report::Table table({{say("author.column.name")},
                         {say("author.column.group")},
                         {say("author.column.input"), report::Align::kRight},
                         {say("author.column.answer"), report::Align::kRight},
                         {say("author.column.origin")}});
    for (const author::ListedTest& listed : tests) {
        const auto size_cell = [&](Bytes size) {
            return report::Cell{listed.fault ? "-" : format_size(size)};
        };
        table.add({{listed.test.name},
                   {listed.group},
                   size_cell(listed.input_size),
                   size_cell(listed.answer_size),
                   origin_cell(listed)});
    }
    return table.render(display) + display.paragraph(say("author.count", tests.size()));
}

std::string view_pin_checks(const report::Display& display,
                            const std::vector<author::PinCheck>& checks) {
    if (checks.empty()) {
        return display.paragraph(say("author.none_generated"));
    }
    report::Table table({{}, {}, {}});
    for (const author::PinCheck& check : checks) {
        const bool is_fine = check.status == author::PinCheck::Status::kAsPinned ||
                             check.status == author::PinCheck::Status::kRepinned;
        table.add({{check.name},
                   {say("author.pin." + author::code_of(check.status)),
                    is_fine ? report::Style::kGood : report::Style::kBad},
                   {check.message}});
    }
    const bool any_changed = std::ranges::count(checks, author::PinCheck::Status::kChanged,
                                                &author::PinCheck::status) != 0;
    return table.render(display) + (any_changed ? display.paragraph(say("author.repin_hint")) : "");
}

}  // namespace judge::cli
