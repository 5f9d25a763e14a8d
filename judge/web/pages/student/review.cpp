// Reading a submission: comments on its lines, and what changed since an earlier one.

#include <dtl/dtl.hpp>

#include "base/strings.hpp"
#include "web/change.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kLongestComment = 4000;
constexpr size_t kMostLinesCompared = 3000;
constexpr size_t kLinesOfContext = 3;

using TextLines = std::vector<std::string>;

TextLines lines_of(const std::string& text) {
    const std::string plain = replace_all(text, "\r\n", "\n");
    const std::vector<std::string_view> lines = split_lines(plain);
    return {lines.begin(), lines.end()};
}

bool may_remove(const RequestContext& context, const store::Comment& comment) {
    return context.is_instructor() || (context.is_staff() && comment.user == context.user->id);
}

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

Json comments_data(const RequestContext& context, Id submission,
                   const std::vector<intake::ShownFile>& files) {
    Json data{{"rows", Json::array()}};
    for (const intake::ShownFile& file : files) {
        data["files"].push_back(
            {{"number", std::to_string(data["files"].size())}, {"file_name", file.name}});
    }
    for (const store::Comment& comment : context.site.store.comments(submission)) {
        const auto file = std::ranges::find(files, comment.file, &intake::ShownFile::name);
        const TextLines lines = lines_of(file != files.end() ? file->text : "");
        data["rows"].push_back({{"comment", comment.id},
                                {"place", comment.file + ":" + std::to_string(comment.line)},
                                {"by", comment.author},
                                {"may_remove", may_remove(context, comment)},
                                {"code", comment.line <= std::ssize(lines)
                                             ? lines[static_cast<size_t>(comment.line - 1)]
                                             : ""},
                                {"words", comment.words}});
    }
    return data["rows"].empty() && !context.is_staff() ? Json() : data;
}

HttpResponse comment(RequestContext& context) {
    const term::StoredSubmission stored = submission_for(context, context.parts.at(0));
    Store& store = context.site.store;
    if (const std::optional<Id> id = parse_id(context.field("remove"))) {
        act_and_log(context, [&](Store& within) {
            const std::vector<store::Comment> all = within.comments(stored.id);
            const auto found = std::ranges::find(all, *id, &store::Comment::id);
            if (found != all.end() && !may_remove(context, *found)) {
                throw HttpError(403, say("term.not_yours"));
            }
            return within.remove_comment(stored.id, *id)
                       ? say("log.comment_removed", stored.id, found->words)
                       : Text();
        });
        return redirect_to("/submissions/" + std::to_string(stored.id), "saved");
    }
    const std::vector<intake::ShownFile> files = intake::shown_files(store.files(stored.id));
    const intake::ShownFile& file = files.at(std::min(
        static_cast<size_t>(parse_id(context.field("file")).value_or(0)), files.size() - 1));
    const store::Comment added{0,
                               stored.id,
                               file.name,
                               parse_id(context.trimmed_field("line")).value_or(0),
                               replace_all(context.trimmed_field("source"), "\r\n", "\n"),
                               context.user->name,
                               context.user->id};
    if (added.line < 1 || added.line > std::ssize(lines_of(file.text)) || added.words.empty() ||
        added.words.size() > kLongestComment) {
        throw UserError(say("term.comment.refused", lines_of(file.text).size(), kLongestComment));
    }
    act_and_log(context, [&](Store& within) {
        return within.add_comment(added)
                   ? say("log.comment", stored.id, added.file, added.line, added.words)
                   : Text();
    });
    return redirect_to("/submissions/" + std::to_string(stored.id), "saved");
}

HttpResponse changes(RequestContext& context) {
    const term::StoredSubmission later = submission_for(context, context.parts.at(0));
    Store& store = context.site.store;
    std::vector<term::StoredSubmission> others =
        store.submissions({.user = later.user, .problem = later.problem, .limit = 200});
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
