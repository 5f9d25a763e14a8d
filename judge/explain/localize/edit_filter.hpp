#pragma once

#include "explain/localize/cases.hpp"
#include "explain/localize/switched_build.hpp"

namespace judge::explain {

// How far an edit gets. Each stage includes those before it.
enum class RepairStage {
    kNone,
    kFailure,  // it passes the failure, and all that the program passed
    kTests,    // and all the tests
    kAll,      // and the fresh inputs
};

struct Repair {
    const mutate::Edit* edit = nullptr;
    RepairStage stage = RepairStage::kNone;
    size_t fresh_tried = 0;
    size_t fresh_failed = 0;
};

// Tries the edits that a switched build holds on the cases, the failure first. Of the tests, it
// knows only the small ones.
std::vector<Repair> filter_edits(const SwitchedBuild& build, std::vector<const mutate::Edit*> edits,
                                 const Cases& cases, const Profile& failing_run,
                                 const Effort& effort, const Deadline& deadline);

// Builds the edited program as a submission is built, and judges it. It tries the fresh inputs too,
// unless `sifted` has.
Repair prove(const EditableSource& editable, Repair filtered, const Cases& cases,
             const Result& result, const Effort& effort, const Deadline& deadline);

}  // namespace judge::explain
