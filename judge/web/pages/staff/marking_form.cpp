#include "web/pages/staff/marking_form.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "problem/yaml.hpp"
#include "web/pages/comments.hpp"

namespace judge::web {
namespace {

using Items = std::vector<problem::RubricItem>;

// Absent if the field is empty. Many people write 7,5.
std::optional<double> typed_points(const RequestContext& context, const std::string& field,
                                   const Text& label, double least, double most) {
    const std::string typed =
        replace_all(replace_all(context.trimmed_field(field), ",", "."), "−", "-");
    const std::optional<double> points =
        problem::parse_decimal(typed.substr(typed.starts_with('+') ? 1 : 0));
    if (!typed.empty() && (!points || !(*points >= least && *points <= most) ||
                           *points != std::round(*points * 100) / 100)) {
        throw UserError(
            say("marking.bad_points", label, format_points(least), format_points(most)));
    }
    return points;
}

Text account_of(const term::Review& review, const Items& rubric) {
    Text words;
    for (const problem::RubricItem& item : rubric) {
        const auto given = review.given.find(item.id);
        words = words + "\n" +
                say("change.value", item.title,
                    given == review.given.end() ? "–" : format_points(given->second.points));
    }
    return review.summary.empty() ? words : words + "\n" + review.summary;
}

void respect_other_markers(const RequestContext& context, Store& store, const term::Review& before,
                           const Items& rubric) {
    const term::User marker = store.user(before.marker).value_or(term::User());
    if (parse_id(context.field("version")) != before.version) {
        throw HttpError(409, say("marking.overtaken", marker.name) + account_of(before, rubric));
    }
    if (!context.is_instructor() && before.is_done && marker.role == term::Role::kInstructor) {
        throw HttpError(403, say("marking.instructors", marker.name));
    }
}

std::map<std::string, term::Review::Given> sent_items(const RequestContext& context,
                                                      const Items& rubric, bool is_done) {
    std::map<std::string, term::Review::Given> given;
    for (const problem::RubricItem& item : rubric) {
        if (!context.request.form.contains(field_of_item(item))) {
            throw HttpError(409, say("marking.other_rubric"));
        }
        if (const auto points =
                typed_points(context, field_of_item(item), item.title, 0, item.points)) {
            given[item.id] = {*points, item.points};
        } else if (is_done) {
            throw UserError(say("marking.incomplete", item.title));
        }
    }
    return given;
}

// For the log.
Text add_sent_comments(const RequestContext& context, Store& store, const term::Review& review,
                       const Items& rubric) {
    std::vector<term::SavedComment> added;
    if (const std::optional<Id> used = parse_id(context.field("use"))) {
        std::ranges::copy_if(store.saved_comments(review.problem), std::back_inserter(added),
                             [&](const term::SavedComment& one) { return one.id == *used; });
    }
    if (!context.trimmed_field("source").empty() || !context.trimmed_field("worth").empty()) {
        term::SavedComment& typed =
            added.emplace_back(sent_saved_comment(context, review.problem, rubric));
        for (const term::SavedComment& known : store.saved_comments(review.problem)) {
            typed.id = std::tie(known.words, known.item, known.points) ==
                               std::tie(typed.words, typed.item, typed.points)
                           ? known.id
                           : typed.id;
        }
        if (typed.id == 0 && (typed.points != 0 || !context.field("keep").empty())) {
            typed.id = store.save_comment(typed);
        }
    }
    Text words;
    for (const term::SavedComment& one : added) {
        term::Comment comment = comment_at_sent_place(context, store, review.submission);
        comment.words = one.words;
        comment.saved = one.id;
        comment.is_private = !review.is_released;
        if (store.add_comment(comment)) {
            words =
                words + "\n" +
                say("log.comment", review.submission, comment.file, comment.line, comment.words);
        }
    }
    return words;
}

// Those that are ticked, each to a line with the same code, or else to the whole file.
void carry_comments_over(const RequestContext& context, Store& store, Id from,
                         const term::Review& review) {
    const std::vector<intake::ShownFile> files =
        intake::shown_files(store.files(review.submission));
    const std::vector<intake::ShownFile> old_files = intake::shown_files(store.files(from));
    for (term::Comment comment : store.comments(from)) {
        if (context.field("carry-" + std::to_string(comment.id)).empty()) {
            continue;
        }
        const auto old_file = std::ranges::find(old_files, comment.file, &intake::ShownFile::name);
        const auto file = std::ranges::find(files, comment.file, &intake::ShownFile::name);
        const intake::ShownFile& target = file != files.end() ? *file : files.front();
        const std::vector<std::string> old_lines =
            lines_of(old_file != old_files.end() ? old_file->text : "");
        const std::vector<std::string> lines = lines_of(target.text);
        const Id old_line = std::exchange(comment.line, 0);
        for (Id line = 1;
             old_line >= 1 && old_line <= std::ssize(old_lines) && line <= std::ssize(lines);
             ++line) {
            const bool is_same = trim(lines[static_cast<size_t>(line - 1)]) ==
                                 trim(old_lines[static_cast<size_t>(old_line - 1)]);
            comment.line = is_same && (comment.line == 0 || std::abs(line - old_line) <
                                                                std::abs(comment.line - old_line))
                               ? line
                               : comment.line;
        }
        comment.submission = review.submission;
        comment.file = target.name;
        comment.is_private = !review.is_released;
        store.add_comment(comment);
    }
}

Text answer_open_request(const RequestContext& context, Store& store, const term::Review& review) {
    const std::string answer = typed_words(context, "answer");
    const std::vector<term::SecondLook> looks =
        store.second_looks(review.problem, review.user)[review.user];
    const auto open = std::ranges::find(looks, "", &term::SecondLook::answer);
    if (open == looks.end() || !context.request.form.contains("answer")) {
        return {};
    }
    if (answer.empty()) {
        return context.field("next").empty() ? Text()
                                             : throw UserError(say("marking.look.unanswered"));
    }
    store.answer_second_look(open->id, answer);
    store.set_unread(open->submission, true);
    return "\n" + say("marking.log.answer", open->words, answer);
}

}  // namespace

std::string field_of_item(const problem::RubricItem& item) {
    return "points-" + key_of(item.id, format_points(item.points)).substr(0, 12);
}

term::SavedComment sent_saved_comment(const RequestContext& context, const std::string& problem,
                                      const Items& rubric) {
    term::SavedComment comment{
        .problem = problem, .words = typed_words(context, "source"), .author = context.user->id};
    if (comment.words.empty()) {
        throw UserError(say("marking.no_words"));
    }
    const auto item = std::ranges::find(rubric, context.field("item"), &problem::RubricItem::id);
    const double most = item == rubric.end() ? 0 : item->points;
    // People type a deduction with its minus sign or without.
    const double size =
        std::abs(typed_points(context, "worth", say("marking.worth"), -most, most).value_or(0));
    comment.points = context.trimmed_field("worth").starts_with('+') || size == 0 ? size : -size;
    comment.item = comment.points == 0 ? "" : item->id;
    return comment;
}

store::Deed save_marking(const RequestContext& context, Store& store,
                         const term::StoredSubmission& submission, const Items& rubric,
                         bool& is_released) {
    const std::vector<term::Review> found = store.reviews(submission.user, submission.problem);
    const term::Review before =
        found.empty() ? term::Review{submission.user, submission.problem} : found.front();
    respect_other_markers(context, store, before, rubric);
    const bool says_done = !context.field("next").empty();
    term::Review review = before;
    review.submission = submission.id;
    review.given = sent_items(context, rubric, says_done);
    review.summary = typed_words(context, "summary");
    // Only "Done" says that the marker has looked at the newer work, or the new rubric.
    const bool is_same_work =
        before.submission == submission.id &&
        term::hand_mark_of(before, context.rules->rubric_of(submission.problem)).fits_rubric;
    review.is_done =
        says_done || (before.is_done && is_same_work && review.given.size() == rubric.size());
    review.latest = says_done ? parse_id(context.field("latest")).value_or(0) : before.latest;
    review.marker = context.user->id;
    ++review.version;
    const bool is_newer_work = before.submission != 0 && before.submission != submission.id;
    // What the student has stands until the newer work is done.
    if (is_newer_work && before.is_released && !says_done) {
        if (std::tie(review.given, review.summary) != std::tie(before.given, before.summary)) {
            throw UserError(say("marking.needs_done"));
        }
        term::Review kept = before;
        kept.version = review.version;

        store.save_review(kept);
        review.is_released = false;
    } else {
        store.save_review(review);
    }
    is_released = review.is_released;
    if (is_newer_work) {
        carry_comments_over(context, store, before.submission, review);
    }
    if (is_newer_work && review.is_released) {
        store.release_review(review.user, review.problem);
    }

    Text words = add_sent_comments(context, store, review, rubric);
    if (const std::optional<Id> id = parse_id(context.field("remove"))) {
        words = words + "\n" + remove_comment(context, store, submission.id, *id);
    }
    if (review.is_released &&
        (!words.empty() || std::tie(review.submission, review.given, review.summary) !=
                               std::tie(before.submission, before.given, before.summary))) {
        store.set_unread(submission.id, true);
    }
    return {say("marking.log.marked", submission.id, submission.problem) +
            account_of(review, rubric) + words + answer_open_request(context, store, review)};
}

}  // namespace judge::web
