// A folder's rule speaks of scores or of single tests, which a declared verdict does not tell. So
// each solution is judged before it is placed.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/archive.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/sources.hpp"
#include "exchange/export/kattis_programs.hpp"

namespace judge::exchange {
namespace {

// As the build found it. Kattis starts the class that the file is named after.
std::string java_main_class(Revision& revision, const Source& source) {
    const compile::Build build = revision.build(source);
    if (!build.program) {
        return "Main";
    }
    const sandbox::Request run = build.program->request({});
    std::string name;
    if (const Blob* jar = find_blob(run.files, "program.jar")) {
        walk_zip(*jar, "program.jar", {}, [&](ZipEntry& entry) {
            if (entry.name() == "META-INF/MANIFEST.MF") {
                const std::vector<std::string> words = split_words(entry.text(kMiB));
                const auto key = std::ranges::find(words, "Main-Class:");
                name = words.end() - key > 1 ? key[1] : "";
            }
        });
    }
    const auto is_other_public_class = [&](std::string_view line) {
        return line.starts_with("public ") && contains(line, " class ") &&
               !contains(line, " class " + name);
    };
    if (name != legal_name(name) ||
        std::ranges::any_of(split_lines(source.units.front().text), is_other_public_class)) {
        throw UserError(say("kattis.java_class"));
    }
    return name;
}

// Other judges compile every file, so the spare ones stay only if that works.
Source with_spare_units_settled(Revision& revision, const Source& needed) {
    Source whole = needed;
    std::ranges::move(std::exchange(whole.spare_units, {}), std::back_inserter(whole.units));
    return needed.spare_units.empty() || !revision.build(whole).program ? needed : whole;
}

class SubmissionWriter {
public:
    explicit SubmissionWriter(const OutgoingPackage& package) : package_(package) {}

    // Throws a UserError or MissingToolchain with the reason for leaving it out.
    void add(const problem::KnownSolution& solution) {
        if (!solution.unusable.empty()) {
            throw UserError(say("kattis.link"));
        }
        const Source source = engine::read_solution(package_.problem(), solution,
                                                    package_.revision.engine().languages);
        const Result result = judge_as_declared(solution, source);
        const std::string folder = submission_folder(
            package_.dialect, package_.is_scoring ? package_.secret_groups : std::vector<size_t>(),
            result);
        if (folder.empty()) {
            throw UserError(say("kattis.no_folder", problem::code_of(result.verdict)));
        }
        write(folder, solution.path.stem(), with_spare_units_settled(package_.revision, source));
    }

    void finish() const {
        const Problem& problem = package_.problem();
        if (!names_.contains("accepted")) {
            throw JudgeError(say("kattis.no_accepted", problem.id,
                                 format_seconds(problem.limits.time),
                                 format_size(problem.limits.memory)));
        }
        if (package_.dialect == Dialect::k2025 && !entry_points_.empty()) {
            package_.add_text("submissions/submissions.yaml", entry_points_);
        }
    }

private:
    void write(const std::string& folder, const std::string& stem, const Source& source) {
        const bool is_java = source.language->id == "java";
        const auto [files, entry_point] = submission_files(
            package_.dialect, source, is_java ? java_main_class(package_.revision, source) : "");
        if (files.size() == 1 && !is_java) {
            const std::string name = names_[folder].take(stem, source.language->extensions.front());
            return package_.add_text("submissions/" + folder + "/" + name, files.front().text);
        }
        const std::string name = folder + "/" + names_[folder].take(stem, "");
        for (const compile::SourceFile& file : files) {
            package_.add_text("submissions/" + name + "/" + file.path, file.text);
        }
        if (!entry_point.empty()) {
            entry_points_ += fmt::format("{}:\n  entrypoint: {}\n", name, yaml_string(entry_point));
        }
    }

    Result judge_as_declared(const problem::KnownSolution& solution, const Source& source) const {
        Revision& revision = package_.revision;
        Result result = engine::judge_solution(revision, source,
                                               {.jobs = revision.engine().options.jobs,
                                                .every_test = package_.dialect == Dialect::k2025});
        if (result.verdict == Verdict::kJE) {
            throw JudgeError(solution.name + ": " + result.message);
        }
        if (!solution.expected.allows(result.verdict)) {
            throw UserError(say("kattis.other_verdict", problem::code_of(result.verdict),
                                solution.expected.codes()));
        }
        return result;
    }

    const OutgoingPackage& package_;
    std::map<std::string, FileNames> names_;  // by folder
    std::string entry_points_;
};

}  // namespace

void add_package_submissions(OutgoingPackage& package) {
    SubmissionWriter writer(package);
    for (const problem::KnownSolution& solution : package.problem().solutions) {
        try {
            writer.add(solution);
        } catch (const compile::MissingToolchain& reason) {
            package.notes.push_back(say("kattis.left_out", solution.name, reason.text()));
        } catch (const UserError& reason) {
            package.notes.push_back(say("kattis.left_out", solution.name, reason.text()));
        }
    }
    writer.finish();
}

}  // namespace judge::exchange
