#include "exchange/export/student_copy.hpp"

#include "base/strings.hpp"
#include "engine/lab/listing.hpp"
#include "engine/lab/unit.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "engine/secret_files.hpp"
#include "exchange/problem_files.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "exchange/templates.hpp"
#include "explain/counterexample/inputs.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/course/unit_tests.hpp"
#include "problem/driven.hpp"
#include "term/calendar.hpp"
#include "term/view.hpp"

namespace judge::exchange {
namespace {

void add_lab(NewFiles& files, const fs::path& folder, Revision& revision, problem::Listing listing,
             std::vector<Text>& notes) {
    engine::UnitHarness& harness = engine::lab_of(revision);
    if (const Text& doubt = harness.visible_part().doubt; !doubt.empty()) {
        throw UserError(doubt);
    }
    for (const compile::SourceFile& file : harness.visible_driver()) {
        files.add(folder / problem::kDriverFolder / file.path, file.text);
    }
    std::string left_out;
    for (const compile::SourceFile& file : revision.tools().driver(harness.language())) {
        if (std::ranges::count(harness.visible_driver(), file.path, &compile::SourceFile::path) ==
            0) {
            left_out += (left_out.empty() ? "" : ", ") + file.path;
        }
    }
    if (!left_out.empty()) {
        notes.push_back(say("unit.left_out", revision.problem().id, left_out));
    }
    std::erase_if(listing.tests, [&](const problem::UnitTest& test) {
        return problem::is_hidden(revision.problem(), test);
    });
    files.add(folder / problem::kListingFile, dump_json(problem::listing_json(listing), 2) + "\n");
}

void add_driver(NewFiles& files, const fs::path& folder, Revision& revision,
                std::vector<Text>& notes) {
    const Problem& problem = revision.problem();
    if (problem.lab.listing) {
        add_lab(files, folder, revision, *problem.lab.listing, notes);
        return;
    }
    for (const fs::path& file : problem.driver_files) {
        files.add(folder / file.lexically_relative(problem.folder),
                  open_file(file, compile::kMaxProgramFileSize).text());
    }
}

// The steps that install the judge are those of any course.
std::string score_workflow() {
    const std::string course = text_for_this_system("workflow.yml");
    const size_t start = course.find("name: judge");
    return "# Gives the score of the work in work/ on each push.\n" +
           course.substr(start, course.find("      - run: judge all") - start) +
           "      - run: sh ci/score.sh\n";
}

// Those that ci/install-judge.sh looks for, and no other file of the course's ci/.
void add_judge_packages(NewFiles& files, const Course& course, const fs::path& out,
                        std::vector<Text>& notes) {
    std::string copied;
    for (const std::string name : {"ci/judge.deb", "ci/judge-amd64.deb", "ci/judge-arm64.deb"}) {
        if (fs::is_regular_file(course.root() / name)) {
            files.add(out / name, open_file(course.root() / name, kGiB));
            copied += (copied.empty() ? "" : ", ") + name;
        }
    }
    notes.push_back(copied.empty() ? say("student.install") : say("student.has_judge", copied));
}

void add_copy(NewFiles& files, const fs::path& out, Revision& revision, std::vector<Text>& notes) {
    const Problem& problem = revision.problem();
    const auto is_visible = [](const problem::Group& group) { return !group.hidden; };
    if (problem.is_read_only) {
        throw UserError(say("student.package", problem.id));
    }
    if (std::ranges::none_of(problem.tests, [&](const problem::Test& test) {
            return is_visible(problem.groups[test.group]);
        })) {
        throw UserError(say("student.nothing_visible", problem.id));
    }
    const fs::path folder = out / "problems" / problem.id;
    add_problem_files(files, out, revision, is_visible);
    add_driver(files, folder, revision, notes);
    if (problem.checker) {
        notes.push_back(say("student.checker", problem.id));
    }
    if (std::ranges::all_of(problem.groups, is_visible)) {
        notes.push_back(say("student.none_hidden", problem.id));
    }
}

// A program may open a file without being told its name, so the reference is tried without it.
void drop_hidden_tests_files(Engine& engine, Problem& problem, std::vector<Text>& notes) {
    for (const std::string& name : engine::files_for_hidden_tests(problem)) {
        Problem without = problem;
        without.files.erase(name);
        Revision trial(engine, without);
        bool is_needed = false;
        for (size_t test = 0; test < problem.tests.size() && !is_needed; ++test) {
            is_needed = !problem.groups[problem.tests[test].group].hidden && trial.fault_of(test);
        }
        if (!is_needed) {
            problem.files.erase(name);
            notes.push_back(say("student.file_left_out", problem.id, name));
        }
    }
}

// Absent if students may not see it yet. Only the server knows who has started an exam.
std::optional<Problem> load_if_open(const Course& course, const term::Calendar& calendar,
                                    const std::string& id) {
    if (const term::Assignment* rules = calendar.of_problem(id);
        rules != nullptr && (!rules->is_open(time_now()) || rules->is_exam())) {
        return std::nullopt;
    }
    Problem problem = course.load(id);
    return problem.is_draft ? std::nullopt : std::optional(std::move(problem));
}

// A copy cannot be taken back, and extensions are the server's, so a hold counts as never ending.
term::FeedbackPolicy policy_of_copy(const Course& course, const term::Calendar& calendar,
                                    const std::string& id) {
    const auto holds = [&](const std::string& problem) {
        const term::Assignment* rules = calendar.of_problem(problem);
        return rules != nullptr && rules->holds_hidden;
    };
    const term::Assignment* rules = calendar.of_problem(id);
    return {rules != nullptr ? rules->feedback : problem::Feedback::kLine,
            holds(id) || std::ranges::any_of(problem::SharedTests(course).others_of(id), holds)};
}

}  // namespace

StudentCopy write_student_copy(Engine& engine, const Course& course,
                               const std::vector<std::string>& ids, const fs::path& out) {
    if (fs::exists(out) && (!fs::is_directory(out) || !list_folder(out).empty())) {
        throw UserError(say("student.not_empty", out.string()));
    }
    const term::Calendar calendar = term::read_calendar(course);
    // A problem that was renamed behind its assignment's back would pass for open.
    if (const Text fault = term::unknown_problem_in(calendar, course.problem_ids());
        !fault.empty()) {
        throw UserError(fault);
    }
    NewFiles files;
    StudentCopy copy;
    const std::vector<std::string> wanted = ids.empty() ? course.problem_ids() : ids;
    for (const std::string& id : std::set(wanted.begin(), wanted.end())) {
        std::optional<Problem> open = load_if_open(course, calendar, id);
        if (!open && !ids.empty()) {
            throw UserError(say("student.not_open", id));
        }
        if (!open) {
            copy.notes.push_back(say("student.left_out", id));
            continue;
        }
        Problem problem = engine::with_unit_tests(engine, std::move(*open));
        copy.problems.push_back(id);
        const term::Viewer student{term::Audience::kStudent, &problem,
                                   policy_of_copy(course, calendar, id)};
        problem.feedback = student.feedback();
        drop_hidden_tests_files(engine, problem, copy.notes);
        Revision whole(engine, problem);
        explain::Inputs inputs(whole);
        const explain::AnswerBank answer_bank =
            student.checks_own_input() ? explain::make_answer_bank(inputs, engine.options.jobs)
                                       : explain::AnswerBank();
        if (!answer_bank.inputs.empty()) {
            files.add(out / "problems" / problem.id / problem::kBankFile,
                      explain::answer_bank_text(answer_bank));
        }
        problem.validators.clear();
        Revision revision(engine, std::move(problem));
        add_copy(files, out, revision, copy.notes);
    }
    if (copy.problems.empty()) {
        throw UserError(say("student.none_open"));
    }
    if (fs::exists(course.root() / "languages.json")) {
        files.add(out / "languages.json", open_file(course.root() / "languages.json", kMiB));
    }
    files.add(out / "README.md", template_text("student-README.md"));
    files.add(out / ".gitattributes", template_text("gitattributes"));
    files.add(out / "ci/install-judge.sh", template_text("install-judge.sh"));
    files.add(out / "ci/score.sh", template_text("score.sh"));
    files.add(out / ".github/workflows/score.yml", score_workflow());
    files.add(out / ".devcontainer/devcontainer.json", template_text("devcontainer.json"));
    files.add(out / ".devcontainer/Dockerfile", text_for_this_system("student-Dockerfile"));
    add_judge_packages(files, course, out, copy.notes);
    copy.files = files.keep();
    return copy;
}

}  // namespace judge::exchange
