#include "web/pages/comments.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "web/coursework.hpp"

namespace judge::web {
namespace {

constexpr size_t kLongestComment = 4000;

bool may_remove(const RequestContext& context, const term::Comment& comment) {
    return context.is_instructor() || (context.is_staff() && comment.user == context.user->id);
}

}  // namespace

std::vector<std::string> lines_of(const std::string& text) {
    const std::string plain = replace_all(text, "\r\n", "\n");
    const std::vector<std::string_view> lines = split_lines(plain);
    return {lines.begin(), lines.end()};
}

std::string typed_words(const RequestContext& context, const std::string& field) {
    std::string words =
        replace_all(replace_all(context.trimmed_field(field), "\r\n", "\n"), {"\0", 1}, "");
    if (words.size() > kLongestComment) {
        throw UserError(say("marking.too_long", kLongestComment));
    }
    return words;
}

term::Comment comment_at_sent_place(const RequestContext& context, Store& store, Id submission) {
    const std::vector<intake::ShownFile> files = intake::shown_files(store.files(submission));
    const intake::ShownFile& file = files.at(std::min(
        static_cast<size_t>(parse_id(context.field("file")).value_or(0)), files.size() - 1));
    const std::string typed = context.trimmed_field("line");
    const Id line = typed.empty() ? 0 : parse_id(typed).value_or(0);
    if (!typed.empty() && (line < 1 || line > std::ssize(lines_of(file.text)))) {
        throw UserError(say("term.comment.refused", lines_of(file.text).size(), kLongestComment));
    }
    return {0, submission, file.name, line, "", context.user->name, context.user->id};
}

Text remove_comment(const RequestContext& context, Store& store, Id submission, Id comment) {
    const std::vector<term::Comment> all = store.comments(submission);
    const auto found = std::ranges::find(all, comment, &term::Comment::id);
    if (found != all.end() && !may_remove(context, *found)) {
        throw HttpError(403, say("term.not_yours"));
    }
    return store.remove_comment(submission, comment)
               ? say("log.comment_removed", submission, found->words)
               : Text();
}

term::ReviewView review_seen(const RequestContext& context,
                             const term::StoredSubmission& submission) {
    Store& store = context.site.store;
    const std::vector<term::Review> reviews = store.reviews(submission.user, submission.problem);
    return term::view_for(
        viewer_of(context, submission.problem),
        term::WholeReview{
            reviews.empty() ? std::nullopt : std::optional(reviews.front()),
            store.comments(submission.id),
            store.second_looks(submission.problem, submission.user)[submission.user]});
}

Text points_in_words(const std::string& item, double points,
                     const std::vector<problem::RubricItem>& rubric) {
    const auto found = std::ranges::find(rubric, item, &problem::RubricItem::id);
    if (points == 0 || found == rubric.end()) {
        return {};
    }
    return Text(points < 0 ? "−" : "+") + format_points(std::abs(points)) + " " + found->title;
}

Json comment_data(const RequestContext& context, const term::Comment& comment,
                  const std::vector<problem::RubricItem>& rubric) {
    return {{"comment", comment.id},
            {"by", comment.author},
            {"words", comment.words},
            {"is_private", comment.is_private},
            {"worth", context.words(points_in_words(comment.item, comment.points, rubric))},
            {"may_remove", may_remove(context, comment)}};
}

std::vector<problem::RubricItem> rubric_of(const RequestContext& context,
                                           const std::string& problem) {
    const std::shared_ptr<Revision> revision = context.site.judging.revisions().find(problem);
    return revision ? revision->problem().rubric : std::vector<problem::RubricItem>();
}

}  // namespace judge::web
