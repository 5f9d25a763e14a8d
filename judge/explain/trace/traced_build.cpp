#include "explain/trace/traced_build.hpp"

namespace judge::explain {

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
    Source source = solution.with_texts({});
    source.language = language.traced.get();
    source.headers.push_back(
        {.path = kTracedPaths, .text = traced_paths(solution), .is_provided = true});
    compile::Build build = solution.revision().engine().compiler.build(source);
    if (!build.program) {
        throw UserError(say("trace.not_built"));
    }
    return std::move(*build.program);
}

}  // namespace judge::explain
