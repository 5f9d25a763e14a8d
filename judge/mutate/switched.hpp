#pragma once

// A source of C, C++ or Java with many edits in it at once, each behind a switch. The other half is
// in compile/support/switch.c and Switch.java.

#include <map>

#include "mutate/edit.hpp"

namespace judge::mutate {

// Whether another text can stand in for the part at run time.
bool can_switch(const ReadCode& read, const Part& part);

// The numbers of the parts that an edit changes. Empty if it reaches beyond those that can switch.
std::vector<size_t> parts_changed_by(const ReadCode& read, const Edit& edit);

// A part that counts its runs, and has its edits by their numbers.
struct SwitchSite {
    size_t number = 0;
    std::map<size_t, const Edit*> edits;
};

struct SwitchedText {
    // What a line was written for, so that a compiler's error names what to leave out.
    struct Origin {
        std::optional<size_t> part;
        std::optional<size_t> edit;
    };

    std::string text;
    std::vector<Origin> lines;  // from 0
};

// `sites` is by the number of the part.
SwitchedText switched_text(const ReadCode& read, const std::map<size_t, SwitchSite>& sites);

}  // namespace judge::mutate
