#include "engine/rules/rules.hpp"

#include "base/version.hpp"
#include "compile/bundle.hpp"
#include "engine/pattern.hpp"
#include "engine/rules/breaches.hpp"
#include "engine/rules/inspection.hpp"

namespace judge::engine {
namespace {

struct RuleChecker {
    std::string_view extension;
    std::string_view probe;
    CodeFacts (*facts_of)(const Inspection&, const problem::SourceRules&);
};

constexpr RuleChecker kRuleCheckers[] = {{".cpp", "find_gcc", facts_of_gcc},
                                         {".c", "find_gcc", facts_of_gcc},
                                         {".py", "find_python", facts_of_python},
                                         {".java", "find_java", facts_of_java}};

// A course's own row will do, if it only changes how the same toolchain is called.
const RuleChecker* checker_for(const Language& language) {
    for (const RuleChecker& checker : kRuleCheckers) {
        if (language.extensions.front() == checker.extension &&
            language.probe.starts_with(checker.probe)) {
            return &checker;
        }
    }
    return nullptr;
}

std::vector<RuleBreach> find_breaches(const Inspection& inspection, const RuleChecker& checker,
                                      const problem::SourceRules& rules, const Digest& program) {
    Hasher hasher;
    hasher.add("rules").add(judge_build_id()).add(program);
    hasher.add(rules.forbid).add(rules.recursive).add(rules.no_loops);
    for (const compile::SourceFile* file : inspection.own_files()) {
        hasher.add(file->path);
    }
    const Digest key = hasher.finish();
    const Cache& cache = inspection.engine().cache;
    std::vector<RuleBreach> breaches;
    if (const std::optional<compile::Bundle> known = compile::load_bundle(cache, key)) {
        const std::vector<std::string>& notes = known->notes;
        for (size_t at = 0; at + 3 < notes.size(); at += 4) {
            breaches.push_back({static_cast<RuleBreach::Kind>(line_number(notes[at])),
                                notes[at + 1],
                                {line_number(notes[at + 2]), line_number(notes[at + 3])}});
        }
        return breaches;
    }
    breaches = breaches_of(rules, checker.facts_of(inspection, rules));
    compile::Bundle bundle;
    for (const RuleBreach& breach : breaches) {
        bundle.notes.insert(bundle.notes.end(),
                            {std::to_string(static_cast<int>(breach.kind)), breach.name,
                             std::to_string(breach.place.file), std::to_string(breach.place.line)});
    }
    compile::store_bundle(cache, key, bundle);
    return breaches;
}

std::string name_for_student(const compile::SourceFile& file, const Source& solution) {
    if (!file.own_name.empty()) {
        return file.own_name;
    }
    return file.path == solution.units.front().path
               ? solution.name
               : fs::path(file.path).lexically_normal().string();
}

}  // namespace

Text fault_of_rules(const Problem& problem, const Language& language) {
    return problem.source_rules.empty() || checker_for(language) != nullptr
               ? Text()
               : say("rules.language", problem.id, language.name);
}

Text broken_rules(Engine& engine, const Problem& problem, const compile::Program& program,
                  const Source& solution) {
    if (problem.source_rules.empty()) {
        return {};
    }
    // A lab's row is laid over a language's, and may find the same toolchain in its own way.
    const Language* language = &program.language();
    for (const Language& row : engine.languages.all()) {
        for (const auto& lab : row.labs) {
            language = lab.second.get() == language ? &row : language;
        }
    }
    const RuleChecker* checker = checker_for(*language);
    if (checker == nullptr) {
        throw JudgeError(fault_of_rules(problem, *language));
    }
    constexpr const char* kMessages[] = {"rules.forbidden", "rules.not_recursive", "rules.loop",
                                         "rules.loop_in_helper", "rules.no_function"};
    const Inspection inspection(engine, program);
    Text lines;
    for (const RuleBreach& breach :
         find_breaches(inspection, *checker, problem.source_rules, program.key())) {
        const std::string place =
            breach.place.line == 0
                ? solution.name
                : name_for_student(*inspection.own_files().at(breach.place.file), solution) + ":" +
                      std::to_string(breach.place.line);
        lines = lines + (lines.empty() ? "" : "\n") + (place + ": ") +
                say(kMessages[static_cast<size_t>(breach.kind)], breach.name);
    }
    return lines;
}

}  // namespace judge::engine
