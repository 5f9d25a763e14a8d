// Python and Java each have a program in compile/support that reports the facts. It writes lines
// of fields between tabs. Files count as its arguments do, and functions in the order of their
// lines.
//
//   use NAME FILE LINE          function NAME FILE LINE NUMBER      loop FUNCTION FILE LINE
//   call FUNCTION FUNCTION      maybe FUNCTION FUNCTION             done

#include "base/resources.hpp"
#include "base/strings.hpp"
#include "compile/bundle.hpp"
#include "engine/pattern.hpp"
#include "engine/rules/inspection.hpp"

namespace judge::engine {

Resources rule_checkers();

namespace {

// The files that a checker is given: the student's first.
struct CheckedSources {
    std::vector<size_t> own;  // indices into Inspection::own_files()
    compile::Command paths;

    CheckedSources(const Inspection& inspection, bool with_headers) {
        const Source& source = inspection.source();
        for (const bool is_provided : {false, true}) {
            for (const compile::SourceFile& unit : source.units) {
                add_if(unit.is_provided == is_provided, unit, inspection);
            }
            for (const compile::SourceFile& file : source.headers) {
                add_if(
                    with_headers && file.is_provided == is_provided && file.path.ends_with(".py"),
                    file, inspection);
            }
        }
    }

    void add_if(bool applies, const compile::SourceFile& file, const Inspection& inspection) {
        if (applies && !file.is_provided) {
            const auto& files = inspection.own_files();
            own.push_back(static_cast<size_t>(std::ranges::find(files, &file) - files.begin()));
        }
        if (applies) {
            paths.push_back(file.path);
        }
    }
};

CodeFacts read_report(std::string_view report, const CheckedSources& sources) {
    if (!report.ends_with("done\n")) {
        throw JudgeError(say("rules.failed", say("rules.no_report", "facts")));
    }
    CodeFacts facts;
    for (const std::string_view line : split_lines(report)) {
        const std::vector<std::string> fields = split_words(line);
        const auto number = [&](size_t field) { return line_number(fields.at(field)); };
        const std::string& kind = fields.at(0);
        const std::optional<CodePlace> place =
            fields.size() > 3 && number(2) < sources.own.size()
                ? std::optional(CodePlace{sources.own[number(2)], number(3)})
                : std::nullopt;
        if (kind == "use" && place) {
            facts.uses.push_back({fields.at(1), *place});
        } else if (kind == "function") {
            facts.functions.push_back({fields.at(1), place});
        } else if (kind == "loop" && place) {
            std::optional<CodePlace>& loop = facts.functions.at(number(1)).loop;
            loop = loop && loop->line < place->line ? loop : place;
        } else if (kind == "call" || kind == "maybe") {
            CodeFacts::Function& caller = facts.functions.at(number(1));
            (kind == "call" ? caller.calls : caller.possible_calls).push_back(number(2));
        }
    }
    return facts;
}

CodeFacts ask_checker(const Inspection& inspection, compile::Command arguments,
                      const std::vector<NamedBlob>& checker, const CheckedSources& sources) {
    arguments.push_back(std::to_string(sources.own.size()));
    arguments.insert(arguments.end(), sources.paths.begin(), sources.paths.end());
    sandbox::Request request = inspection.request(arguments);
    for (const NamedBlob& file : checker) {
        request.files.push_back({".rules/" + file.name, file.content});
    }
    return read_report(Inspection::file_of(inspection.run(request), "facts"), sources);
}

compile::Command java_arguments(const compile::Command& rest) {
    compile::Command arguments{"-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1",
                               "-Xmx2g",           "-Xss64m",          "-Dfile.encoding=UTF-8"};
    arguments.insert(arguments.end(), rest.begin(), rest.end());
    return arguments;
}

std::vector<NamedBlob> java_checker(const Inspection& inspection) {
    const std::string_view text = find_resource(rule_checkers(), "Rules.java");
    const Digest key = key_of("rule checker", inspection.toolchain().identity, text);
    const Cache& cache = inspection.engine().cache;
    if (std::optional<compile::Bundle> known = compile::load_bundle(cache, key)) {
        return std::move(known->files);
    }
    sandbox::Request request = inspection.request(
        java_arguments({"-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", "out", "Rules.java"}));
    request.files = {{"Rules.java", Blob::of(text)}};  // none of the student's may reach the cache
    compile::Bundle built{.files = inspection.run(request).files};
    compile::store_bundle(cache, key, built);
    return std::move(built.files);
}

std::string jars_of(const Inspection& inspection) {
    std::string jars = ".rules/none";
    for (const compile::SourceFile& file : inspection.source().headers) {
        jars += file.path.ends_with(".jar") ? ":" + file.path : "";
    }
    for (const std::string& path : inspection.toolchain().readable) {  // a framework's
        jars += path.ends_with(".jar") ? ":" + path : "";
    }
    return jars;
}

}  // namespace

CodeFacts facts_of_python(const Inspection& inspection, const problem::SourceRules& /*rules*/) {
    return ask_checker(inspection, {"-I", "-B", "-W", "ignore", "-X", "utf8", ".rules/rules.py"},
                       {{"rules.py", Blob::of(find_resource(rule_checkers(), "rules.py"))}},
                       CheckedSources(inspection, true));
}

CodeFacts facts_of_java(const Inspection& inspection, const problem::SourceRules& /*rules*/) {
    return ask_checker(inspection,
                       java_arguments({"-Djars=" + jars_of(inspection), "-cp", ".rules", "Rules"}),
                       java_checker(inspection), CheckedSources(inspection, false));
}

}  // namespace judge::engine
