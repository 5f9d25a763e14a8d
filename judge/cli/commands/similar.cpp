#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "grade/download.hpp"
#include "grade/similar_view.hpp"
#include "problem/driven.hpp"
#include "report/html/html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

constexpr size_t kMostPairsAsked = 1'000'000;
constexpr size_t kPairsOnAPage = 30;

struct Comparison {
    std::vector<grade::StudentWork> works;
    std::vector<std::string> left_out;
    std::vector<grade::Similarity::Pair> pairs;
};

void write_pairs_page(const fs::path& file, const Comparison& found,
                      const grade::Similarity& similarity, Locale locale) {
    const auto side = [&](size_t work, size_t other) {
        return grade::ComparedWork{grade::label_of(found.works[work].student),
                                   found.works[work].submission.value_or(Submission()),
                                   similarity.matched_lines(work, other)};
    };
    std::string body;
    for (const auto& [first, second, share] :
         std::span(found.pairs).first(std::min(found.pairs.size(), kPairsOnAPage))) {
        body += grade::pair_fragment(side(first, second), side(second, first), share, locale);
    }
    write_file(file, report::render_page({.title = say("similar.title"), .body = body}, locale));
}

void print_pairs(Context& context, const Problem& problem, const Comparison& found) {
    report::Terminal& out = context.out();
    Json pairs = Json::array();
    report::Table table({{say("similar.share"), report::Align::kRight}, {}, {}});
    for (const auto& [first, second, share] : found.pairs) {
        const std::string names[] = {grade::label_of(found.works[first].student),
                                     grade::label_of(found.works[second].student)};
        if (context.options().json) {
            pairs.push_back({{"students", names}, {"similarity", share}});
        } else {
            table.add({{fmt::format("{}%", grade::percent_of(share))}, {names[0]}, {names[1]}});
        }
    }
    if (context.options().json) {
        return out.print_json({{"schema", report::kReportSchema},
                               {"problem", problem.id},
                               {"compared", found.works.size()},
                               {"left_out", found.left_out},
                               {"pairs", pairs}});
    }
    out.write(found.pairs.empty() ? "" : table.render(out.display()) + "\n");
    if (!found.left_out.empty()) {
        out.print(say("similar.left_out", intake::list_of_names(found.left_out)),
                  report::Style::kWarning);
    }
    out.print(say("similar.compared", found.works.size()) + " " + say("similar.leads"));
}

int compare_class(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const size_t most = parse_count(
        "--top", arguments.find("--top").value_or(context.options().json ? "10000" : "20"), 1,
        kMostPairsAsked);
    const std::optional<std::string> page = arguments.find("--html");
    if (page && fs::exists(*page) && !page->ends_with(".html")) {
        throw UserError(say("scaffold.exists", *page));
    }
    const Languages languages(context.course_root());
    const intake::IntakeOptions options = problem::intake_options(
        problem, {.encoding = context.encoding(), .download_encoding = context.encoding()});
    grade::Similarity similarity(languages, grade::given_code(problem));
    Comparison found;
    for (grade::StudentWork& work :
         grade::sort_download(
             intake::list_download(arguments.get("SUBMISSIONS"), languages, options.listing),
             languages, options)
             .submissions) {
        if (work.submission) {
            similarity.add(work.submission->files);
            found.works.push_back(std::move(work));
        } else {
            found.left_out.push_back(grade::label_of(work.student));
        }
    }
    if (found.works.empty()) {
        throw UserError(say("class.nobody", arguments.get("SUBMISSIONS")));
    }
    found.pairs = similarity.closest_pairs(most);
    if (page) {
        write_pairs_page(*page, found, similarity, context.options().locale);
    }
    print_pairs(context, problem, found);
    return kExitSuccess;
}

}  // namespace

CommandSpec similar_command() {
    return {.name = "similar",
            .help = say("help.similar"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"SUBMISSIONS", say("help.similar.submissions")}},
            .options = {{"--top", "N", say("help.similar.top")},
                        {"--html", "FILE", say("help.similar.html")}},
            .run = compare_class};
}

}  // namespace judge::cli
