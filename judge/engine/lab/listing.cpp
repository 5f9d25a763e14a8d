#include "engine/lab/listing.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/version.hpp"
#include "check/protocol.hpp"
#include "compile/framework.hpp"
#include "engine/harness/driver_faults.hpp"
#include "engine/lab/macro_guard.hpp"
#include "engine/lab/test_text.hpp"
#include "engine/lab/unit.hpp"
#include "engine/outcome.hpp"
#include "engine/student_files.hpp"
#include "engine/tools.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {
namespace {

using problem::Listing;
using problem::UnitTest;

constexpr std::string_view kListingKind = "listings";
constexpr size_t kMostUnitTests = 10'000;

std::optional<double> weight_in(const LabRecord& record) {
    if (!record.has("weight")) {
        return std::nullopt;
    }
    const std::string text(trim(record["weight"]));
    const std::optional<double> weight = check::parse_score(text);
    if (!weight || *weight < 0 || *weight > 1e6) {
        throw JudgeError(say("unit.bad_weight", record["id"], text));
    }
    return weight;
}

LabRecords listed_records(const UnitHarness& harness, const compile::Program& program) {
    const sandbox::Facts facts = harness.ask_for_list(program);
    LabRecords records = report_of(facts);
    const auto broken = std::ranges::find(records, "broken", &LabRecord::word);
    if (broken != records.end() || std::ranges::count(records, "done", &LabRecord::word) == 0) {
        problem::ProblemLimits limits = limits_for(program.language(), harness.problem().limits);
        limits.time = std::max(limits.time, facts.cpu);
        throw JudgeError(say("unit.no_list", harness.problem().id,
                             broken != records.end()
                                 ? Text((*broken)["message"])
                                 : outcome_of(facts, program.language(), limits).message + "\n" +
                                       facts.error_output));
    }
    std::erase_if(records, [](const LabRecord& record) { return record.word != "test"; });
    if (records.size() > kMostUnitTests) {
        throw JudgeError(say("unit.too_many", harness.problem().id, kMostUnitTests));
    }
    return records;
}

std::vector<UnitTest> tests_of(const UnitHarness& harness, const compile::Program& program) {
    std::vector<UnitTest> tests;
    std::map<std::string, size_t> uses;
    for (const LabRecord& record : listed_records(harness, program)) {
        // The solution's own tests are not the lab's.
        if (!student_file_at(program.source(), plain_path(record["file"]))) {
            ++uses[record["id"]];
            tests.push_back({.id = record["id"],
                             .suite = record["suite"],
                             .name = record["name"],
                             .file = plain_path(record["file"]),
                             .line = record.number("line"),
                             .last_line = record.number("last_line"),
                             .weight = weight_in(record),
                             .is_skipped = record.has("skipped")});
        }
    }
    std::set<std::string> keys;
    for (UnitTest& test : tests) {
        test.key =
            uses[test.id] == 1 ? test.id : fmt::format("{} ({}:{})", test.id, test.file, test.line);
        if (!keys.insert(test.key).second) {
            throw JudgeError(say("test.two_of_a_name", harness.problem().id, test.key));
        }
    }
    if (program.language().is_native()) {
        find_last_lines(tests, program.source());
    }
    return tests;
}

// Only a run shows which tests skip themselves, and whether any starts a process.
void try_on_reference(Engine& engine, Problem problem, const compile::Program& reference,
                      Listing& listing) {
    problem.lab.listing = listing;
    Tools tools(engine, problem);
    const auto& harness = dynamic_cast<const UnitHarness&>(tools.harness());
    std::vector<const UnitTest*> tests;
    for (const UnitTest& test : listing.tests) {
        if (!test.is_skipped) {
            tests.push_back(&test);
        }
    }
    const std::vector<UnitEnding> endings = harness.run_all(reference, tests, {});
    if (!listing.starts_processes && std::ranges::any_of(endings, &UnitEnding::wanted_a_process)) {
        listing.starts_processes = true;
        try_on_reference(engine, std::move(problem), reference, listing);
        return;
    }
    for (size_t i = 0; i < tests.size(); ++i) {
        listing.tests[static_cast<size_t>(tests[i] - listing.tests.data())].is_skipped =
            endings[i].failure["kind"] == "skipped";
    }
}

Listing list_unit_tests(Engine& engine, const Problem& problem) {
    Tools tools(engine, problem);
    auto& harness = dynamic_cast<UnitHarness&>(tools.harness());
    std::optional<Source> model = model_for(problem, engine.languages, harness.language());
    const bool is_right = model.has_value();
    if (const fs::path file = problem.folder / problem::kListingFile; !model && fs::exists(file)) {
        return problem::read_listing(Settings::load(file));
    }
    model = model ? model : starter_for(problem, engine.languages, harness.language());
    if (!model) {
        throw JudgeError(say("unit.no_reference", problem.id, harness.language().name,
                             harness.framework().name));
    }
    const Source whole = tools.with_driver(*model);
    const Digest key = key_of(engine.compiler.toolchain(*whole.language).identity, whole.key(),
                              tools.common_files().hash, is_right, problem.limits.time.count(),
                              problem.limits.memory, judge_build_id());
    if (const std::optional<std::string> known = engine.cache.get_text(kListingKind, key)) {
        return problem::read_listing({unpack_json(*known), std::string(kListingKind)});
    }
    const compile::Program program = program_or_fault(harness.build(whole), "reference");
    Listing listing{.tests = tests_of(harness, program), .macros = own_macros(whole)};
    if (is_right) {
        try_on_reference(engine, problem, program, listing);
    }
    engine.cache.put_text(kListingKind, key, pack_json(problem::listing_json(listing)));
    return listing;
}

}  // namespace

Problem with_unit_tests(Engine& engine, Problem problem) {
    if (problem.lab.framework != nullptr && !problem.lab.listing) {
        problem::add_unit_tests(problem, list_unit_tests(engine, problem));
    }
    return problem;
}

}  // namespace judge::engine
