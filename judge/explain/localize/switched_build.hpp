#pragma once

// One build that holds many edits, and counts what it runs. Its other halves are switch.c,
// switch.py and Switch.java in compile/support. They are told, by the environment:
//   JUDGE_SITES         how many sites there are: parts, or for Python lines
//   JUDGE_STEPS, JUDGE_MILLISECONDS, JUDGE_OUTPUT   the allowance of a run
//   JUDGE_TRIAL         for a native program, "EDIT SITE..."; it then runs as it always does
// The others start slowly, so each line of support/trials is "INPUT EDIT SITE...", to be run on
// support/inputINPUT. For Python "FILE OFFSET SIZE xHEX..." stands in place of the sites. All the
// trials of a process have its arguments and files, which it puts back after each. It adds to
// support/out/outcomes a line "stopped" or "failed", or else "STATUS SIZE... PAUSE..." and then the
// output and each file that support/wanted names, in those sizes. A missing file has the size -1.
// With no trial, the program runs unedited and writes support/out/profile: steps and nanoseconds of
// each site, in 64 bits each.
//
// In a lab, the input is the id of a test. A native program reports on it as it always does. For
// the others, pytest_trial.py or JunitTrial.java runs it, and ends with status 0 if it passes.

#include "explain/effort.hpp"
#include "explain/localize/editable_source.hpp"
#include "explain/localize/repair.hpp"
#include "mutate/switched.hpp"

namespace judge::explain {

struct Allowance {
    std::int64_t steps = 0;
    Duration time{};
    Bytes output = 0;
};

struct Profile {
    struct Work {
        std::int64_t steps = 0;
        std::int64_t nanoseconds = 0;
    };

    // Those that count their steps, run or not. A line has the steps of its busiest part.
    std::map<SourceLine, Work> lines;
    Work total;
    bool was_stopped = false;
    Duration cpu{};
};

struct Trial {
    const mutate::Edit* edit = nullptr;  // null for the program as it is
    const engine::TestCase* data = nullptr;
};

// Any number of threads may use it.
class SwitchedBuild {
public:
    // Whether a switched build could hold the edit.
    static bool can_hold(const EditableSource& editable, const mutate::Edit& edit);

    // It leaves out the edits that the compiler refuses. Empty if no build comes of it.
    static std::optional<SwitchedBuild> of(const EditableSource& editable,
                                           const std::vector<const mutate::Edit*>& edits);

    bool holds(const mutate::Edit* edit) const { return switches_.contains(edit); }
    // Edits of parts that turned out not to bear a switch. They may do in a build of their own.
    const std::vector<const mutate::Edit*>& turned_away() const { return turned_away_; }

    Profile profile(const engine::TestCase& test, const Allowance& allowance,
                    const Effort& effort) const;
    // Those that the deadline leaves no time for count as failed.
    std::vector<TrialOutcome> run(const std::vector<Trial>& trials, const Allowance& allowance,
                                  const Effort& effort, const Deadline& deadline) const;

private:
    class Maker;
    class Runner;

    SwitchedBuild(const EditableSource& editable, compile::Program program)
        : editable_(&editable), program_(std::move(program)) {}

    sandbox::Request request(const engine::TestCase& test, const Allowance& allowance) const;

    const EditableSource* editable_;
    compile::Program program_;
    std::vector<SourceLine> sites_;                        // line 0 for one that counts nothing
    std::map<const mutate::Edit*, std::string> switches_;  // what a trial says, after its input
    std::vector<const mutate::Edit*> turned_away_;
    Blob file_list_;  // for Python: the first site and the path of each
};

}  // namespace judge::explain
