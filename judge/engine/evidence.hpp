#pragma once

#include <string>
#include <vector>

#include "base/blob.hpp"
#include "check/judgement.hpp"

namespace judge::engine {

// One text that a reader is shown.
struct Pane {
    enum class Role {
        kCommand,
        kGivenFile,
        kInput,
        kInteractorInput,
        kExpectedOutput,
        kPromptedOutput,  // all that it printed, where kOutput is less its prompts
        kOutput,
        kExpectedFile,
        kWrittenFile,
        kTestSource,
        kExpectedValue,  // in a unit test's assertion
        kActualValue,
    };

    Role role = Role::kInput;
    Blob text;
    check::Place mark;        // of the first fault, where that is known
    std::string name;         // of a file, or the expression that has the value
    bool is_bytes = false;    // the file is no text, so `text` has some of it in hexadecimal
    bool is_pattern = false;  // each line is a regular expression
    size_t lines_before = 0;  // in the file that it is a part of

    bool is_expected() const {
        return role == Role::kExpectedOutput || role == Role::kExpectedFile ||
               role == Role::kExpectedValue;
    }
};

// What went in and came out of one run. A harness chooses the panes and their order.
struct Evidence {
    std::vector<Pane> panes;
    std::string error_output;  // both ends of it
    bool is_cut = false;       // it was stored, and only what a page shows is left
    std::vector<std::string> args;

    // Of a run that has only stdin and stdout.
    static Evidence of(Blob input, Blob answer, Blob output, std::string error_output = "",
                       check::Place in_output = {}, check::Place in_answer = {});

    // The first of its role. Null if there is none.
    const Pane* find(Pane::Role role) const;
    bool has(Pane::Role role) const { return find(role) != nullptr; }
    // Empty if there is no such pane.
    const Pane& pane(Pane::Role role) const;

    const Blob& input() const;  // the program's, or the interactor's
    const Blob& answer() const { return pane(Pane::Role::kExpectedOutput).text; }
    const Blob& output() const { return pane(Pane::Role::kOutput).text; }
    const Blob& printed() const;  // with its prompts

    // Removes what was expected, and the marks that show where that differs.
    void withhold_expected();
};

}  // namespace judge::engine
