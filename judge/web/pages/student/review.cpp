// What the staff wrote on a submission, on its own page, and asking for a second look at that.

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/wording.hpp"
#include "web/change.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/listing.hpp"
#include "web/pages/comments.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostSecondLooks = 20;
constexpr size_t kSubjectWidth = 60;

bool is_marked_here(const term::WholeReview& seen, Id submission) {
    return seen.review && seen.review->submission == submission;
}

std::string place_of(const term::Comment& comment) {
    return comment.line == 0 ? comment.file : comment.file + ":" + std::to_string(comment.line);
}

// What a second look can be asked at, by the value of its option.
std::vector<std::pair<std::string, Text>> subjects_in(
    const term::WholeReview& seen, const std::vector<problem::RubricItem>& rubric) {
    std::vector<std::pair<std::string, Text>> subjects;
    subjects.reserve(rubric.size());
    for (const problem::RubricItem& item : rubric) {
        subjects.emplace_back("item-" + item.id, item.title);
    }
    for (const term::Comment& comment : seen.comments) {
        subjects.emplace_back("comment-" + std::to_string(comment.id),
                              cut_to_width(printable_line(comment.words), kSubjectWidth));
    }
    return subjects;
}

// Only its student can, once it is released, and one request at a time.
bool may_ask(const RequestContext& context, const term::StoredSubmission& submission,
             const term::WholeReview& seen) {
    return submission.user == context.user->id && is_marked_here(seen, submission.id) &&
           seen.second_looks.size() < kMostSecondLooks &&
           std::ranges::count(seen.second_looks, "", &term::SecondLook::answer) == 0;
}

Json hand_marks_data(const RequestContext& context, const term::StoredSubmission& submission,
                     const term::WholeReview& seen,
                     const std::vector<problem::RubricItem>& rubric) {
    if (!seen.review || !is_marked_here(seen, submission.id)) {
        return nullptr;
    }
    Json data{{"summary", seen.review->summary},
              {"is_private", !seen.review->is_released},
              {"may_ask", may_ask(context, submission, seen)}};
    for (const problem::RubricItem& item : rubric) {
        const std::optional<double> points = seen.review->points_on(item.id, item.points);
        data["items"].push_back(
            {{"item", context.words(item.title)},
             {"points", points ? report::format_score(*points, item.points) : "–"}});
    }
    for (const auto& [value, label] : subjects_in(seen, rubric)) {
        data["subjects"].push_back(option_data(value, context.words(label), ""));
    }
    return data;
}

}  // namespace

Json comments_data(const RequestContext& context, const term::StoredSubmission& submission,
                   const std::vector<intake::ShownFile>& files) {
    const term::ReviewView seen = review_seen(context, submission);
    const std::vector<problem::RubricItem> rubric = rubric_of(context, submission.problem);
    Json data{{"rows", Json::array()},
              {"looks", Json::array()},
              {"by_hand", hand_marks_data(context, submission, seen, rubric)},
              {"has_rubric", !rubric.empty()},
              {"keeps_private", seen->review && !seen->review->is_released}};
    for (const intake::ShownFile& file : files) {
        data["files"].push_back(
            {{"number", std::to_string(data["files"].size())}, {"file_name", file.name}});
    }
    for (const term::Comment& comment : seen->comments) {
        const auto file = std::ranges::find(files, comment.file, &intake::ShownFile::name);
        const std::vector<std::string> lines = lines_of(file != files.end() ? file->text : "");
        Json& row = data["rows"].emplace_back(comment_data(context, comment, rubric));
        row["place"] = place_of(comment);
        row["code"] = comment.line >= 1 && comment.line <= std::ssize(lines)
                          ? lines[static_cast<size_t>(comment.line - 1)]
                          : "";
    }
    for (const term::SecondLook& look : seen->second_looks) {
        if (look.submission == submission.id) {
            data["looks"].push_back(
                {{"subject", look.subject}, {"asked", look.words}, {"answer", look.answer}});
        }
    }
    data["has_heading"] = context.is_staff() || !data["rows"].empty();
    const bool is_empty =
        data["rows"].empty() && data["looks"].empty() && data["by_hand"].is_null();
    if (submission.user == context.user->id && !context.impersonator &&
        std::ranges::count(context.site.store.unread(submission.user), submission.id) != 0) {
        context.site.store.set_unread(submission.id, false);
    }
    return is_empty && !context.is_staff() ? Json() : data;
}

Json unread_data(const RequestContext& context) {
    Json rows = Json::array();
    for (const auto& [problem, rules] : context.rules->problems) {
        size_t open = 0;
        for (const auto& [student, looks] :
             context.is_staff() && !rules.rubric.empty() && !rules.is_gone
                 ? context.site.store.second_looks(problem)
                 : std::map<Id, std::vector<term::SecondLook>>()) {
            const term::User asker = looks.back().answer.empty()
                                         ? context.site.store.user(student).value_or(term::User())
                                         : term::User();
            open += asker.id != 0 && asker.is_active && context.oversees(asker) ? 1 : 0;
        }
        if (open != 0) {
            rows.push_back(
                {{"url", url_path("/class/" + problem + "/marking")},
                 {"words", context.words(say("marking.look.waiting",
                                             title_of_problem(context, problem), open))}});
        }
    }
    for (const Id id : context.site.store.unread(context.user->id)) {
        const std::optional<term::StoredSubmission> submission = context.site.store.submission(id);
        if (!submission || !context.may_see(*submission)) {
            continue;
        }
        // The comment may have been taken back.
        const term::ReviewView seen = review_seen(context, *submission);
        if (const bool is_marked = is_marked_here(seen, id);
            is_marked || !seen->comments.empty() || !seen->second_looks.empty()) {
            rows.push_back(
                {{"url", "/submissions/" + std::to_string(id) + "#comments"},
                 {"words",
                  context.words(say(is_marked ? "marking.unread.marks" : "marking.unread.comment",
                                    title_of_problem(context, submission->problem)))}});
        }
    }
    return rows;
}

HttpResponse comment(RequestContext& context) {
    const term::StoredSubmission stored = submission_for(context, context.parts.at(0));
    const std::string path = "/submissions/" + std::to_string(stored.id);
    if (const std::optional<Id> id = parse_id(context.field("remove"))) {
        // Its points go with it.
        const auto apply = [&](Store& store) {
            return store::Deed{remove_comment(context, store, stored.id, *id)};
        };
        return apply_or_ask(context, {apply, {stored.user}}).value_or(redirect_to(path, "saved"));
    }
    term::Comment added = comment_at_sent_place(context, context.site.store, stored.id);
    added.words = typed_words(context, "source");
    if (added.words.empty()) {
        throw UserError(say("marking.no_words"));
    }
    act_and_log(context, [&](Store& store) {
        const std::vector<term::Review> reviews = store.reviews(stored.user, stored.problem);
        added.is_private = !reviews.empty() && !reviews.front().is_released;
        if (!store.add_comment(added)) {
            return Text();
        }
        if (!added.is_private) {
            store.set_unread(stored.id, true);
        }
        return say("log.comment", stored.id, added.file, added.line, added.words);
    });
    return redirect_to(path, "saved");
}

HttpResponse ask_for_second_look(RequestContext& context) {
    const term::StoredSubmission stored = submission_for(context, context.parts.at(0));
    const term::ReviewView seen = review_seen(context, stored);
    const std::string path = "/submissions/" + std::to_string(stored.id);
    const std::string words = typed_words(context, "source");
    if (!seen->second_looks.empty() && seen->second_looks.back().words == words) {
        return redirect_to(path, "asked");
    }  // a second click
    const auto subjects = subjects_in(seen, rubric_of(context, stored.problem));
    const auto subject =
        std::ranges::find(subjects, context.field("subject"), &std::pair<std::string, Text>::first);
    if (!may_ask(context, stored, seen) || subject == subjects.end() || words.empty()) {
        throw UserError(say("marking.look.refused"));
    }
    context.site.store.atomically([&](Store& store) {
        if (store.second_looks(stored.problem, stored.user)[stored.user].size() ==
            seen->second_looks.size()) {
            store.ask_for_second_look({.submission = stored.id,
                                       .subject = context.words(subject->second),
                                       .words = words});
        }
        return true;
    });
    return redirect_to(path, "asked");
}

}  // namespace judge::web::handlers
