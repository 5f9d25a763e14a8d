#include "cli/commands/test_views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "author/changes_json.hpp"
#include "base/strings.hpp"
#include "report/terminal/table.hpp"

namespace judge {
namespace {

// The solutions that the test catches, and those of which it tells nothing.
std::string view_encounters(const Display& display, const std::vector<Encounter>& encounters) {
    Table table({{}, {}, {}});
    size_t tried = 0;
    size_t caught = 0;
    for (const Encounter& encounter : encounters) {
        tried += encounter.caught || encounter.verdict == Verdict::kAC ? 1 : 0;
        caught += encounter.caught ? 1 : 0;
        if (encounter.verdict != Verdict::kAC) {
            table.add({{code_of(encounter.verdict), encounter.caught ? Style::kBad : Style::kDim},
                       {encounter.solution.name},
                       {encounter.message}});
        }
    }
    return display.paragraph(say("author.catches", caught, tried)) + table.render(display, 2);
}

Cell origin_cell(const ListedTest& listed) {
    if (listed.fault) {
        return {*listed.fault, Style::kBad};
    }
    if (const auto& recipe = listed.test.recipe) {
        return {say("author.generated", fmt::format("{}", fmt::join(recipe->args, " ")))};
    }
    return {say("author.stored")};
}

}  // namespace

std::string view_added_test(const Display& display, const AddedTest& added) {
    const Text summary = say("author.added", added.slot.name, format_size(added.data.input.size()),
                             format_size(added.data.answer.size()));
    std::string view =
        display.paragraph(summary, 0, Style::kGood) + view_encounters(display, added.encounters);
    for (const Encounter& encounter : added.encounters) {
        if (encounter.surprising) {
            const Text warning = say("author.surprise", encounter.solution.name, added.slot.group);
            view += display.paragraph(warning, 0, Style::kWarning);
        }
    }
    return view;
}

std::string view_added_tests(const Display& display, const AddedTests& added) {
    std::string view = display.paragraph(summary_of(added), 0, Style::kGood);
    for (const Text& left : added.left) {
        view += display.paragraph(left, 2, Style::kWarning);
    }
    return view;
}

std::string view_test_list(const Display& display, const std::vector<ListedTest>& tests) {
    Table table({{say("author.column.name")},
                 {say("author.column.group")},
                 {say("author.column.input"), Align::kRight},
                 {say("author.column.answer"), Align::kRight},
                 {say("author.column.origin")}});
    for (const ListedTest& listed : tests) {
        const auto size_cell = [&](Bytes size) {
            return Cell{listed.fault ? "-" : format_size(size)};
        };
        table.add({{listed.test.name},
                   {listed.group},
                   size_cell(listed.input_size),
                   size_cell(listed.answer_size),
                   origin_cell(listed)});
    }
    return table.render(display) + display.paragraph(say("author.count", tests.size()));
}

std::string view_pin_checks(const Display& display, const std::vector<PinCheck>& checks) {
    if (checks.empty()) {
        return display.paragraph(say("author.none_generated"));
    }
    Table table({{}, {}, {}});
    for (const PinCheck& check : checks) {
        const bool is_fine = check.status == PinCheck::Status::kAsPinned ||
                             check.status == PinCheck::Status::kRepinned;
        table.add(
            {{check.name},
             {say("author.pin." + code_of(check.status)), is_fine ? Style::kGood : Style::kBad},
             {check.message}});
    }
    const bool any_changed =
        std::ranges::count(checks, PinCheck::Status::kChanged, &PinCheck::status) != 0;
    return table.render(display) + (any_changed ? display.paragraph(say("author.repin_hint")) : "");
}

}  // namespace judge
