#include "author/audit_json.hpp"

#include "author/changes_json.hpp"
#include "base/json.hpp"

namespace judge::author {
namespace {

// In the order of Mutant::Fate.
constexpr std::string_view kFateCodes[] = {"caught", "not_compiling", "same_program", "survived"};

Json json_of_solution(const AuditedSolution& audited, const Problem& problem, Locale locale) {
    Json json;
    json["path"] = audited.solution.name;
    json["expected"] = problem::code_of(audited.solution.expected.verdict);
    json["ok"] = audited.is_as_declared();
    json["note"] = audited.note.in(locale);
    json["verdicts"] = Json::object();
    for (size_t test = 0; test < audited.verdicts.size(); ++test) {
        json["verdicts"][problem.tests[test].name] = problem::code_of(audited.verdicts[test]);
    }
    json["caught_by"] = Json::array();
    for (const size_t test : audited.caught_by()) {
        json["caught_by"].push_back(problem.tests[test].name);
    }
    Json& slowest = json["slowest"];
    if (!audited.verdicts.empty()) {
        slowest["test"] = problem.tests[audited.slowest_test].name;
        slowest["cpu_ms"] = to_milliseconds(audited.slowest);
        slowest["limit_ms"] = to_milliseconds(audited.limit);
        slowest["stopped"] = audited.out_of_reach;
    }
    return json;
}

Json json_of_mutant(const Mutant& mutant, const Problem& problem) {
    Json json;
    json["file"] = mutant.file;
    json["line"] = mutant.line();
    json["column"] = mutant.column;
    json["kind"] = mutant.kind();
    json["from"] = mutant.from;
    json["to"] = mutant.to();
    json["fate"] = kFateCodes[static_cast<size_t>(mutant.fate)];
    json["verdict"] =
        mutant.verdict == Verdict::kAC ? Json() : Json(problem::code_of(mutant.verdict));
    json["caught_by"] =
        mutant.fate == Mutant::Fate::kCaught ? Json(problem.tests[mutant.caught_by].name) : Json();
    json["counterexample"] = mutant.counterexample ? Json(*mutant.counterexample) : Json();
    json["search_cut_short"] = mutant.search_cut_short;
    return json;
}

}  // namespace

Json json_of(const Audit& audit, Locale locale) {
    Json json;
    json["schema"] = 1;
    json["problem"] = audit.problem.id;
    json["ok"] = audit.ok();
    json["solutions"] = json["mutants"] = json["counterexamples"] = Json::array();
    for (const AuditedSolution& audited : audit.solutions) {
        json["solutions"].push_back(json_of_solution(audited, audit.problem, locale));
    }
    for (const Mutant& mutant : audit.mutants) {
        json["mutants"].push_back(json_of_mutant(mutant, audit.problem));
    }
    for (const Proposal& proposal : audit.proposals) {
        Json& row = json["counterexamples"].emplace_back();
        row["input"] = proposal.input.text();
        row["added"] = proposal.added ? json_of(*proposal.added, locale) : Json();
    }
    return json;
}

}  // namespace judge::author
