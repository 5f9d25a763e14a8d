#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/saved_page.hpp"
#include "grade/similar_view.hpp"
#include "report/html/html.hpp"
#include "report/json_report.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

constexpr size_t kMostPairsAsked = 1'000'000;
constexpr size_t kPairsOnAPage = 30;

struct Comparison {
    std::vector<Submission> works;
    std::vector<std::string> names;  // of the works
    size_t class_size = 0;           // the rest are of earlier years
    std::vector<std::string> left_out;
    std::vector<grade::Similarity::Pair> pairs;
};

void write_pairs_page(const fs::path& file, const Comparison& found,
                      const grade::Similarity& similarity, Locale locale) {
    const auto side = [&](const std::string& name, size_t work, size_t other) {
        return grade::ComparedWork{name, found.works[work], similarity.matched_lines(work, other)};
    };
    std::string body;
    for (const grade::Similarity::Pair& pair :
         std::span(found.pairs).first(std::min(found.pairs.size(), kPairsOnAPage))) {
        const auto [first, second] = grade::names_in_pair(similarity, pair, found.names);
        body += grade::pair_fragment(side(first, pair.first, pair.second),
                                     side(second, pair.second, pair.first), pair.share, locale);
    }
    write_file(file, report::render_page({.title = say("similar.title"), .body = body}, locale));
}

Json comparison_json(const Problem& problem, const Comparison& found,
                     const grade::Similarity& similarity, size_t most) {
    Json pairs = Json::array();
    for (const auto& [first, second, share] : similarity.unfolded(found.pairs, most)) {
        pairs.push_back({{"students", Json::array({found.names[first], found.names[second]})},
                         {"similarity", share}});
    }
    Json identical = Json::array();
    for (size_t work = 0; work < found.class_size; ++work) {
        if (const std::vector<size_t>& set = similarity.identical_to(work);
            set.size() > 1 && set.front() == work) {
            std::ranges::transform(set, std::back_inserter(identical.emplace_back(Json::array())),
                                   [&](size_t each) { return found.names[each]; });
        }
    }
    return {{"schema", report::kReportSchema},
            {"problem", problem.id},
            {"compared", found.class_size},
            {"earlier", found.works.size() - found.class_size},
            {"left_out", found.left_out},
            {"identical", identical},
            {"pairs", pairs}};
}

void print_pairs(report::Terminal& out, const Comparison& found,
                 const grade::Similarity& similarity) {
    report::Table table({{say("similar.share"), report::Align::kRight}, {}, {}});
    for (const grade::Similarity::Pair& pair : found.pairs) {
        const auto [first, second] = grade::names_in_pair(similarity, pair, found.names);
        table.add({{grade::likeness(pair.share)}, {first}, {second}});
    }
    out.write(found.pairs.empty() ? "" : table.render(out.display()) + "\n");
    if (!found.left_out.empty()) {
        out.print(say("similar.left_out", intake::list_of_names(found.left_out)),
                  report::Style::kWarning);
    }
    out.print(grade::comparison_in_words(found.class_size, found.works.size() - found.class_size) +
              " " + say("similar.leads"));
}

int compare_class(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    const size_t most = parse_count(
        "--top", arguments.find("--top").value_or(context.options().json ? "10000" : "20"), 1,
        kMostPairsAsked);
    const std::optional<std::string> page = arguments.find("--html");
    if (page) {
        check_page_path(*page, arguments.get("SUBMISSIONS"));
    }
    const Languages languages(context.course_root());
    const auto works_in = [&](const std::string& download) {
        return grade::works_in(download, problem, languages, context.encoding());
    };
    grade::Similarity similarity(languages, grade::given_code(problem));
    Comparison found;
    for (grade::StudentWork& work : works_in(arguments.get("SUBMISSIONS"))) {
        if (work.submission) {
            similarity.add(work.submission->files);
            found.names.push_back(grade::label_of(work.student));
            found.works.push_back(std::move(*work.submission));
        } else {
            found.left_out.push_back(grade::label_of(work.student));
        }
    }
    found.class_size = found.works.size();
    if (found.works.empty()) {
        throw UserError(say("class.nobody", arguments.get("SUBMISSIONS")));
    }
    for (const std::string& year : arguments.all("--earlier")) {
        for (grade::EarlierWork& work :
             grade::add_earlier_works(similarity, works_in(year), year, found.left_out)) {
            found.names.push_back(std::move(work.name));
            found.works.push_back(std::move(work.submission));
        }
    }
    found.pairs = similarity.closest_pairs(most);
    if (arguments.has("--top")) {
        found.pairs.resize(std::min(found.pairs.size(), most));
    }
    if (page) {
        write_pairs_page(*page, found, similarity, context.options().locale);
    }
    if (context.options().json) {
        context.out().print_json(comparison_json(problem, found, similarity, most));
    } else {
        print_pairs(context.out(), found, similarity);
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec similar_command() {
    return {.name = "similar",
            .help = say("help.similar"),
            .positionals = {{"PROBLEM", say("help.problem")},
                            {"SUBMISSIONS", say("help.similar.submissions")}},
            .options = {{"--top", "N", say("help.similar.top")},
                        {.name = "--earlier",
                         .value = "DIR_OR_ZIP",
                         .help = say("similar.help.earlier"),
                         .repeats = true},
                        {"--html", "FILE", say("help.similar.html")}},
            .run = compare_class};
}

}  // namespace judge::cli
