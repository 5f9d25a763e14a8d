#include "grade/overview.hpp"

#include <algorithm>
#include <numeric>

#include "base/strings.hpp"
#include "report/html/html.hpp"
#include "report/terminal/picture_view.hpp"
#include "report/wording.hpp"

namespace judge::grade {
namespace {

void add_scores(Overview& overview, std::span<const ClassMember> members) {
    std::vector<double> scores;
    for (const ClassMember& member : members) {
        if (const std::optional<double> score = member.mark.score) {
            scores.push_back(*score);
            ++overview.scores[*score];
        }
        overview.accepted += member.mark.verdict == Verdict::kAC ? 1 : 0;
    }
    overview.scored = scores.size();
    if (!scores.empty()) {
        std::ranges::sort(scores);
        overview.mean =
            std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
        overview.median = (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
    }
}

void add_tests(Overview& overview, const Problem& problem, std::span<const ClassMember> members) {
    for (const problem::Test& test : problem.tests) {
        overview.tests.push_back({test.name});
    }
    for (const ClassMember& member : members) {
        const std::vector<Verdict>& verdicts = member.mark.tests;
        for (size_t i = 0; i < std::min(verdicts.size(), overview.tests.size()); ++i) {
            if (verdicts[i] != Verdict::kSkip) {
                ++overview.tests[i].reached;
                overview.tests[i].failed += verdicts[i] != Verdict::kAC ? 1 : 0;
            }
        }
    }
}

// The less, the better to show.
std::pair<bool, Bytes> example_rank(const Mistake& mistake) {
    const std::optional<SmallExample>& example = mistake.small_example;
    return example ? std::pair(example->is_cropped, example->size)
                   : std::pair(true, std::numeric_limits<Bytes>::max());
}

void add_mistakes(Overview& overview, std::span<const ClassMember> members) {
    std::vector<Overview::MistakeGroup>& groups = overview.mistakes;
    std::map<std::string, size_t> places;
    for (size_t i = 0; i < members.size(); ++i) {
        if (const std::optional<Mistake>& mistake = members[i].mark.mistake) {
            const auto [place, is_new] = places.try_emplace(mistake->id, groups.size());
            Overview::MistakeGroup& group = is_new ? groups.emplace_back() : groups[place->second];
            if (is_new || example_rank(*mistake) < example_rank(group.mistake)) {
                group.mistake = *mistake;
            }
            group.members.push_back(i);
        }
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.members.size(); });
}

Json bar_data(const std::string& label, size_t count, size_t total) {
    return {{"label", label},
            {"count", count},
            {"total", total},
            {"percent", (200 * count + total) / (2 * total)}};
}

Json member_data(const ClassMember& member, Locale locale) {
    const ResultSummary& mark = member.mark;
    Json suspect;
    if (!mark.suspects.empty()) {
        const explain::Suspect& best = mark.suspects.front();
        suspect = {{"file", best.file},
                   {"line", best.line},
                   {"code", trim(best.source_line)},
                   {"edit", trim(best.edit)}};
    }
    return {{"name", member.name},
            {"suspect", suspect},
            {"url", member.url},
            {"verdict", !mark.verdict && member.url.empty() ? "–" : verdict_code(mark)},
            {"score", mark.score ? format_points(*mark.score) : ""},
            {"note", member.note.in(locale)}};
}

Json small_example_data(const SmallExample& small_example, Locale locale) {
    const std::string& svg = small_example.picture.svg.in(locale);
    Json panes = Json::array();
    for (const SmallExample::Pane& pane : small_example.panes) {
        Json& data = panes.emplace_back(Json{{"caption", pane.caption.in(locale)}});
        if (pane.is_bytes) {
            data["width"] = "wide";
        }
        if (pane.command.empty()) {
            data["listing"] = report::listing_data(pane.excerpt, locale);
        } else {
            data["command"] = pane.command;
        }
    }
    return {{"panes", panes},
            {"is_cropped", small_example.is_cropped},
            {"remark", small_example.remark.in(locale)},
            {"message", small_example.message.in(locale)},
            {"picture_url", svg.empty() ? "" : report::svg_data_url(svg)},
            {"picture_text",
             svg.empty() ? report::render_picture({.locale = locale}, small_example.picture) : ""}};
}

Json group_data(const Overview::MistakeGroup& group, std::span<const ClassMember> members,
                Locale locale) {
    const Mistake& mistake = group.mistake;
    Json data{
        {"title", mistake.title.in(locale)},
        {"advice", mistake.advice.in(locale)},
        {"size", say("class.group_size", group.members.size()).in(locale)},
        {"small_example",
         mistake.small_example ? small_example_data(*mistake.small_example, locale) : Json()}};
    for (const size_t member : group.members) {
        data["members"].push_back(member_data(members[member], locale));
        if (members[member].is_provisional) {
            data["is_provisional"] = true;
        }
        if (!members[member].mark.suspects.empty()) {
            data["has_suspects"] = true;
        }
    }
    return data;
}

}  // namespace

Text summary_of(const Overview& overview, size_t students) {
    return overview.scored == 0 ? say("class.summary_unscored", students)
                                : say("class.summary", students, overview.scored, overview.accepted,
                                      format_points(overview.mean), format_points(overview.median));
}

Overview overview_of(const Problem& problem, std::span<const ClassMember> members) {
    Overview overview;
    add_scores(overview, members);
    add_tests(overview, problem, members);
    add_mistakes(overview, members);
    return overview;
}

std::string overview_fragment(const Problem& problem, std::span<const ClassMember> members,
                              Locale locale) {
    const Overview overview = overview_of(problem, members);
    Json data{{"problem", problem.id},
              {"heading", problem.title.in(locale)},
              {"summary", summary_of(overview, members.size()).in(locale)}};
    for (auto score = overview.scores.rbegin(); score != overview.scores.rend(); ++score) {
        data["scores"]["bars"].push_back(
            bar_data(report::format_score(score->first, problem.max_score()), score->second,
                     overview.scored));
    }
    for (const Overview::TestCount& test : overview.tests) {
        if (test.failed > 0) {
            data["tests"]["bars"].push_back(bar_data(test.name, test.failed, test.reached));
        }
    }
    data["has_skipped"] = std::ranges::any_of(members, [](const ClassMember& member) {
        return std::ranges::count(member.mark.tests, Verdict::kSkip) != 0;
    });
    if (const auto waiting = std::ranges::count(members, true, &ClassMember::is_provisional)) {
        data["still_explaining"] = say("class.still_explaining", waiting).in(locale);
    }
    for (const Overview::MistakeGroup& group : overview.mistakes) {
        data["mistakes"].push_back(group_data(group, members, locale));
    }
    for (const ClassMember& member : members) {
        data["everyone"].push_back(member_data(member, locale));
        if (!member.mark.score) {
            data["unscored"]["members"].push_back(member_data(member, locale));
        }
    }
    return report::render_template("class", data, locale);
}

}  // namespace judge::grade
