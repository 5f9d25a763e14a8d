#pragma once

// Which sections a roster's cell names. Canvas and Moodle join a person's sections with commas or
// "and", which a section's own name may hold too. So such a cell is never cut until the staff have
// said how.

#include <map>
#include <optional>
#include <set>
#include <string>

namespace judge::term {

using Sections = std::set<std::string>;

// Spreadsheets also pad cells with no-break and full-width spaces.
std::string tidy_cell(std::string_view cell);

// One on each line. A name that is too long is a UserError.
Sections parse_sections(std::string_view lines);
std::string format_sections(const Sections& sections);

// Cut at every line's end, comma, semicolon and "and".
Sections pieces_of(std::string_view cell);
// Whether it could be one section or several.
bool is_ambiguous(std::string_view cell);
// To offer to the staff: the cell is cut only round those parts that are among `all_cells`.
Sections likely_sections(std::string_view cell, const Sections& all_cells);

// One person's sections.
struct Membership {
    Sections all;
    // Those of them that a roster gave. Absent if no import has recorded that.
    std::optional<Sections> imported;
};

// An import adds the sections `listed` for the person. It takes away only one that an import gave
// and that this roster gives to others (`in_roster`), as the person has then moved.
Membership after_import(const Membership& before, const Sections& listed,
                        const Sections& in_roster);

}  // namespace judge::term
