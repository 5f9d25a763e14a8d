#include "explain/trace/traced_build.hpp"

#include "explain/trace/hooks.hpp"

namespace judge::explain {
namespace {

constexpr int kMaxHookingRounds = 5;

compile::Build build_with_tracer(const EditableSource& solution,
                                 const std::map<size_t, std::string>& texts) {
    Source source = solution.with_texts(texts);
    source.language = solution.language().traced.get();
    source.headers.push_back(
        {.path = kTracedPaths, .text = traced_paths(solution), .is_provided = true});
    return solution.revision().engine().compiler.build(source);
}

// A macro can make tokens look like a statement. The hooks that the compiler refuses are left out.
compile::Build build_with_hooks(const EditableSource& solution) {
    std::vector<std::set<size_t>> left_out(solution.files().size());
    compile::Build build;
    bool is_changed = true;
    for (int round = 0; round < kMaxHookingRounds && is_changed && !build.program; ++round) {
        std::map<size_t, std::string> texts;
        std::vector<std::vector<size_t>> statements;
        for (size_t file = 0; file < left_out.size(); ++file) {
            HookedText hooked = with_hooks(solution.files()[file].read, file, left_out[file]);
            texts[file] = std::move(hooked.text);
            statements.push_back(std::move(hooked.statements));
        }
        build = build_with_tracer(solution, texts);
        is_changed = false;
        for (const auto& [file, line] : solution.lines_in(build.diagnostics)) {
            is_changed |= line < statements[file].size() &&
                          left_out[file].insert(statements[file][line]).second;
        }
    }
    return build;
}

}  // namespace

std::string traced_paths(const EditableSource& solution) {
    std::string paths;
    for (const EditableSource::File& file : solution.files()) {
        paths += file.path + "\n";
    }
    return paths;
}

compile::Program build_traced(const EditableSource& solution) {
    const Language& language = solution.language();
    if (!language.traced) {
        throw UserError(say("trace.no_tracer", language.name));
    }
    if (solution.files().empty()) {
        throw UserError(say("trace.long_source", mutate::kMaxLexemesToEdit));
    }
    // The other tracers ask their own compilers where the statements are.
    compile::Build build =
        language.is_native() ? build_with_hooks(solution) : build_with_tracer(solution, {});
    if (!build.program) {
        throw UserError(say("trace.not_built"));
    }
    return std::move(*build.program);
}

}  // namespace judge::explain
