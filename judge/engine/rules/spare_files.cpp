#include "engine/rules/spare_files.hpp"

namespace judge::engine {

Text hold_to_rules(Engine& engine, const Problem& problem, compile::Program& program,
                   const Source& solution) {
    Text broken = broken_rules(engine, problem, program, solution);
    if (broken.empty()) {
        return broken;
    }
    Source needed = program.source();
    const auto is_spare_unit = [&](const compile::SourceFile& file) {
        return !file.is_provided &&
               std::ranges::count(solution.spare_units, file.path, &compile::SourceFile::path) != 0;
    };
    const auto is_unimported = [](const compile::SourceFile& file) {
        return !file.is_provided && file.path.ends_with(".py");
    };
    if (std::erase_if(needed.units, is_spare_unit) + std::erase_if(needed.headers, is_unimported) ==
        0) {
        return broken;
    }
    compile::Build build = engine.compiler.build(needed);
    if (!build.program) {
        return broken;
    }
    program = std::move(*build.program);
    return broken_rules(engine, problem, program, solution);
}

}  // namespace judge::engine
