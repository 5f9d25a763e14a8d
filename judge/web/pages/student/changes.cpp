// What changed since an earlier submission.

#include <dtl/dtl.hpp>

#include "base/strings.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/comments.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostLinesCompared = 3000;
constexpr size_t kLinesOfContext = 3;

using TextLines = std::vector<std::string>;

Json changed_lines(const TextLines& before, const TextLines& after) {
    dtl::Diff<std::string> diff(before, after);
    diff.onHuge();
    diff.compose();
    auto steps = diff.getSes().getSequence();
    const auto is_change = [](const auto& step) { return step.second.type != dtl::SES_COMMON; };
    // What went is shown before what came in its place.
    for (auto start = steps.begin();
         (start = std::find_if(start, steps.end(), is_change)) != steps.end();) {
        const auto end = std::find_if_not(start, steps.end(), is_change);
        std::stable_partition(std::exchange(start, end), end,
                              [](const auto& step) { return step.second.type == dtl::SES_DELETE; });
    }
    Json lines = Json::array();
    for (size_t i = 0; i < steps.size(); ++i) {
        const size_t start = i - std::min(i, kLinesOfContext);
        const auto& [text, step] = steps[i];
        if (std::ranges::any_of(std::span(steps).subspan(
                                    start, std::min(i + kLinesOfContext + 1, steps.size()) - start),
                                is_change)) {
            lines.push_back(
                {{"text", text},
                 {"number", step.type == dtl::SES_DELETE ? step.beforeIdx : step.afterIdx},
                 {"added", step.type == dtl::SES_ADD},
                 {"removed", step.type == dtl::SES_DELETE},
                 {"gap", false}});
        } else if (!lines.empty() && lines.back().at("gap") == false) {
            lines.push_back({{"gap", true}});
        }
    }
    return lines;
}

Json changed_files(const std::vector<intake::ShownFile>& before,
                   const std::vector<intake::ShownFile>& after) {
    std::map<std::string, std::pair<TextLines, TextLines>> versions;
    for (const intake::ShownFile& file : before) {
        versions[before.size() == 1 && after.size() == 1 ? after.front().name : file.name].first =
            lines_of(file.text);
    }
    for (const intake::ShownFile& file : after) {
        versions[file.name].second = lines_of(file.text);
    }
    Json files = Json::array();
    size_t compared = 0;
    for (const auto& [name, lines] : versions) {
        if (lines.first != lines.second) {
            const bool is_long = (compared += std::max(lines.first.size(), lines.second.size())) >
                                 kMostLinesCompared;
            files.push_back(
                {{"file_name", name},
                 {"is_long", is_long},
                 {"lines", is_long ? Json() : changed_lines(lines.first, lines.second)}});
        }
    }
    return files;
}

}  // namespace

HttpResponse changes(RequestContext& context) {
    const term::StoredSubmission later = submission_for(context, context.parts.at(0));
    Store& store = context.site.store;
    std::vector<term::StoredSubmission> others =
        store.submissions({.user = later.user, .problem = later.problem, .limit = 200});
    std::erase_if(others, [&](const term::StoredSubmission& one) { return !context.may_see(one); });
    auto earlier =
        std::ranges::find(others, parse_id(context.query("since")),
                          [](const term::StoredSubmission& one) { return std::optional(one.id); });
    earlier = earlier != others.end()
                  ? earlier
                  : std::ranges::find_if(others, [&](const term::StoredSubmission& one) {
                        return one.id < later.id;
                    });
    const Id since = earlier != others.end() ? earlier->id : later.id;
    Json data{{"id", later.id},
              {"since", since},
              {"problem_path", url_path(later.problem)},
              {"files", changed_files(intake::shown_files(store.files(since)),
                                      intake::shown_files(store.files(later.id)))}};
    for (const term::StoredSubmission& other : others) {
        data["others"].push_back(option_data(
            std::to_string(other.id), "#" + std::to_string(other.id), std::to_string(since)));
    }
    return context.page("changes", say("site.changes.title", since, later.id), std::move(data));
}

}  // namespace judge::web::handlers
