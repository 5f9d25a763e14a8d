#include <algorithm>

#include "base/strings.hpp"
#include "base/version.hpp"
#include "cli/commands/checkup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/json_report.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

struct Diagnosis {
    std::optional<sandbox::Isolation> isolation;
    std::vector<Checkup> checkups;

    bool ok() const { return std::ranges::count(checkups, Health::kBad, &Checkup::health) == 0; }
};

Checkup check_course(const Course* course) {
    return {"course", say("doctor.course"), course != nullptr ? Health::kGood : Health::kWarning,
            course != nullptr
                ? say("doctor.problems", course->root().string(), course->problem_ids().size())
                : say("usage.no_course")};
}

Diagnosis diagnose(Context& context) {
    report::Progress progress(context.err());
    progress.begin(say("doctor.starting"));
    Diagnosis diagnosis{.checkups = {check_course(context.find_course())}};
    std::vector<Checkup>& checkups = diagnosis.checkups;
    try {
        Engine& engine = context.engine();
        diagnosis.isolation = engine.sandbox.isolation();
        checkups.push_back(check_isolation(engine.sandbox));
        checkups.push_back(check_confinement(engine.sandbox));
        std::ranges::move(check_toolchains(engine, context.find_course()),
                          std::back_inserter(checkups));
        checkups.push_back(check_verdicts(engine));
        checkups.push_back(check_scratch(engine.sandbox));
    } catch (const JudgeError& error) {
        checkups.push_back({"engine", say("doctor.engine"), Health::kBad, error.text()});
    }
    checkups.push_back(check_host_limits());
    checkups.push_back(check_cache(Cache::from_environment()));
    return diagnosis;
}

Json diagnosis_json(const Diagnosis& diagnosis, Locale locale) {
    constexpr std::string_view kHealthNames[] = {"ok", "warning", "failed"};
    Json checks = Json::array();
    for (const Checkup& checkup : diagnosis.checkups) {
        checks.push_back({{"name", checkup.id},
                          {"status", kHealthNames[static_cast<size_t>(checkup.health)]},
                          {"message", checkup.detail.in(locale)}});
    }
    return {
        {"schema", report::kReportSchema},
        {"ok", diagnosis.ok()},
        {"version", judge_version()},
        {"isolation", diagnosis.isolation ? Json(sandbox::name_of(*diagnosis.isolation)) : Json()},
        {"checks", checks}};
}

std::string render_diagnosis(const report::Display& display, const Diagnosis& diagnosis) {
    const report::Cell marks[] = {
        {"✓", report::Style::kGood}, {"!", report::Style::kWarning}, {"✗", report::Style::kBad}};
    report::Table table(std::vector<report::Table::Column>(3));
    for (const Checkup& checkup : diagnosis.checkups) {
        std::vector<report::Cell> lead{marks[static_cast<size_t>(checkup.health)],
                                       {checkup.subject, report::Style::kBold}};
        for (const std::string_view line : split_lines(checkup.detail.in(display.locale))) {
            table.add({lead[0], lead[1], {line}});
            lead.assign(2, {});
        }
    }
    return display.paragraph("judge " + Text(judge_version()), 0, report::Style::kBold) + "\n" +
           table.render(display, 2) + "\n" +
           (diagnosis.ok() ? display.paragraph(say("doctor.ready"), 0, report::Style::kGood)
                           : display.paragraph(say("doctor.not_ready"), 0, report::Style::kBad));
}

int print_lab_packages(Context& context) {
    const Languages languages(context.course().root());
    std::set<std::string> packages;
    for (const Language* language : languages_of_labs(context.course(), languages)) {
        std::ranges::copy(split_words(language->packages), std::inserter(packages, packages.end()));
    }
    if (context.options().json) {
        context.out().print_json({{"schema", report::kReportSchema}, {"packages", packages}});
        return kExitSuccess;
    }
    for (const std::string& package : packages) {
        context.out().print(package);
    }
    return kExitSuccess;
}

int examine_machine(Context& context, const Arguments& arguments) {
    if (arguments.has("--packages")) {
        return print_lab_packages(context);
    }
    const Diagnosis diagnosis = diagnose(context);
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(diagnosis_json(diagnosis, context.options().locale));
    } else {
        out.write(render_diagnosis(out.display(), diagnosis));
    }
    return diagnosis.ok() ? kExitSuccess : kExitJudgeError;
}

}  // namespace

CommandSpec doctor_command() {
    return {.name = "doctor",
            .help = say("help.doctor"),
            .flags = {{"--packages", say("lab_doctor.help.packages")}},
            .run = examine_machine};
}

}  // namespace judge::cli
