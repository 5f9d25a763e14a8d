#include "term/sections.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::term {
namespace {

constexpr size_t kMaxSectionSize = 200;
constexpr std::string_view kSectionJoiners[] = {", and ", " and ", ",",  ";",
                                                "，",     "；",    "、", "\n"};

// Parts of `cell`, in order.
std::vector<std::string_view> between_joiners(std::string_view cell) {
    std::vector<std::string_view> pieces;
    size_t start = 0;
    for (size_t at = 0; at < cell.size();) {
        const auto* joiner = std::ranges::find_if(kSectionJoiners, [&](std::string_view one) {
            return cell.substr(at).starts_with(one);
        });
        if (joiner == std::end(kSectionJoiners)) {
            ++at;
        } else {
            pieces.push_back(cell.substr(start, at - start));
            start = at += joiner->size();
        }
    }
    pieces.push_back(cell.substr(start));
    return pieces;
}

}  // namespace

std::string tidy_cell(std::string_view cell) {
    return std::string(trim(replace_all(replace_all(cell, "\u00a0", " "), "\u3000", " ")));
}

Sections parse_sections(std::string_view lines) {
    Sections sections;
    for (const std::string_view line : split_lines(lines)) {
        if (sections.insert(tidy_cell(line)).first->size() > kMaxSectionSize) {
            throw UserError(say("site.roster.long_section", cut_to_width(printable_line(line), 60),
                                kMaxSectionSize));
        }
    }
    sections.erase("");
    return sections;
}

std::string format_sections(const Sections& sections) {
    return fmt::to_string(fmt::join(sections, "\n"));
}

Sections pieces_of(std::string_view cell) {
    Sections pieces;
    std::ranges::transform(between_joiners(cell), std::inserter(pieces, pieces.end()), tidy_cell);
    pieces.erase("");
    return pieces;
}

bool is_ambiguous(std::string_view cell) {
    return std::ranges::any_of(
        split_lines(cell), [](std::string_view line) { return between_joiners(line).size() > 1; });
}

Sections likely_sections(std::string_view cell, const Sections& all_cells) {
    const std::vector<std::string_view> pieces = between_joiners(cell);
    const auto run = [&](size_t first, size_t end) {
        return first == end ? std::string_view()
                            : std::string_view(pieces[first].begin(), pieces[end - 1].end());
    };
    Sections sections;
    size_t untaken = 0;
    for (size_t first = 0; first < pieces.size(); first = std::max(first + 1, untaken)) {
        for (size_t end = first + 1;
             end <= pieces.size() && run(first, end).size() <= kMaxSectionSize; ++end) {
            if (const std::string name = tidy_cell(run(first, end));
                name != cell && all_cells.contains(name)) {
                sections.insert({tidy_cell(run(untaken, first)), name});
                untaken = end;
                break;
            }
        }
    }
    sections.insert(tidy_cell(run(untaken, pieces.size())));
    sections.erase("");
    return sections;
}

Membership after_import(const Membership& before, const Sections& listed,
                        const Sections& in_roster) {
    // Without a record, only a section that is new to the person shows that they have moved.
    const bool gains_one = !std::ranges::includes(before.all, listed);
    Sections all = listed;
    Sections imported = listed;
    for (const std::string& section : before.all) {
        const bool is_imported = before.imported ? before.imported->contains(section)
                                                 : gains_one && in_roster.contains(section);
        if (!is_imported || listed.empty() || !in_roster.contains(section)) {
            all.insert(section);
            if (is_imported) {
                imported.insert(section);
            }
        }
    }
    return {std::move(all), std::move(imported)};
}

}  // namespace judge::term
