// The screen on which one submission is marked by hand.

#include <algorithm>

#include "base/strings.hpp"
#include "report/html/result_html.hpp"
#include "report/wording.hpp"
#include "web/change.hpp"
#include "web/coursework.hpp"
#include "web/handlers.hpp"
#include "web/pages/comments.hpp"
#include "web/pages/staff/marking_form.hpp"
#include "web/pages/staff/marking_queue.hpp"
#include "web/pages/staff/name_mask.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kSavedCommentsWithKeys = 9;

class MarkingScreen {
public:
    MarkingScreen(const RequestContext& context, const MarkingQueue& queue, const WorkToMark& work,
                  const OpenedSubmission& opened)
        : context_(context),
          queue_(queue),
          work_(work),
          opened_(opened),
          stored_(*opened.submission),
          seen_(review_seen(context, stored_)),
          rubric_(rubric_of(context, stored_.problem)) {}

    Json data() const {
        Json data{{"id", stored_.id},
                  {"problem_path", url_path(stored_.problem)},
                  {"wide", true},
                  {"script", "marking.js"},
                  {"state", context_.words(work_.state())},
                  {"needs_marker", work_.needs_marker()},
                  {"left", context_.words(say("marking.left", queue_.left(), queue_.all().size()))},
                  {"way", context_.words(work_.mistake.title)},
                  {"standing",
                   standing_data(stored_.standing.value_or(term::Standing()), context_.locale)},
                  {"files", files_data()},
                  {"result", result_html()},
                  {"warnings", warnings()}};
        const auto place = static_cast<size_t>(&work_ - queue_.all().data());
        data["previous"] = place > 0 ? marking_path(queue_.all()[place - 1].mark.submission) : "";
        data["following"] = place + 1 < queue_.all().size()
                                ? marking_path(queue_.all()[place + 1].mark.submission)
                                : "";
        if (seen_->review && seen_->review->submission != stored_.id && !queue_.hides_names()) {
            data["older"] = seen_->review->submission;
        }
        for (const term::SecondLook& look : seen_->second_looks) {
            data["looks"].push_back(
                {{"subject", look.subject}, {"asked", shown(look.words)}, {"answer", look.answer}});
        }
        data["form"] = form_data();
        return data;
    }

private:
    std::string shown(const std::string& text) const {
        return queue_.hides_names() ? without_names(text, work_.student) : text;
    }

    Json files_data() const {
        Json files = Json::array();
        for (const intake::ShownFile& file :
             intake::shown_files(context_.site.store.files(stored_.id))) {
            std::map<Id, Json> comments;
            for (const term::Comment& comment : seen_->comments) {
                if (comment.file == file.name) {
                    comments[comment.line].push_back(comment_data(context_, comment, rubric_));
                }
            }
            Json lines = Json::array();
            for (const std::string& line :
                 lines_of(queue_.hides_names() ? code_without_names(file.text, work_.student)
                                               : file.text)) {
                const Id number = std::ssize(lines) + 1;
                lines.push_back({{"line", number}, {"code", line}, {"notes", comments[number]}});
            }
            const std::string number = std::to_string(files.size());
            files.push_back({{"number", number},
                             {"chosen", number == context_.field("file")},
                             {"file_name", shown(file.name)},
                             {"file_note", shown(context_.words(file.note))},
                             {"notes", comments[0]},
                             {"lines", std::move(lines)}});
        }
        return files;
    }

    std::string result_html() const {
        if (!opened_.submission->view) {
            return "";
        }
        explain::ExplainedResult judged = **opened_.submission->view;
        const auto hide_names = [&](Text& text) {
            for (const Locale locale : kLocales) {
                text.set(locale, shown(text.in(locale)));
            }
        };
        judged.result.source_name = shown(judged.result.source_name);
        judged.result.diagnostics = shown(judged.result.diagnostics);
        hide_names(judged.result.message);
        if (queue_.hides_names()) {
            // These quote the source, or what it printed on stderr.
            judged.explanation = {};
            if (judged.result.evidence) {
                judged.result.evidence->error_output = shown(judged.result.evidence->error_output);
            }
        }
        return report::result_fragment(term::view_for(opened_.viewer, std::move(judged)),
                                       {.takes_others = opened_.takes_others(),
                                        .problem = opened_.viewer.problem,
                                        .counts = false},
                                       context_.locale);
    }

    Json warnings() const {
        Json all = Json::array();
        const auto add_if = [&](bool applies, const Text& words) {
            if (applies) {
                all.push_back(context_.words(words));
            }
        };
        const term::Mark& mark = work_.mark;
        const std::map<Id, std::string> claims = queue_.claims(context_.site.store);
        const Id marked = seen_->review ? seen_->review->submission : stored_.id;
        add_if(claims.contains(stored_.id),
               say("marking.claimed", claims.contains(stored_.id) ? claims.at(stored_.id) : ""));
        add_if(marked != stored_.id, say("marking.warn.older", marked));
        add_if(mark.latest > stored_.id, say("marking.warn.newer", mark.latest));
        add_if(mark.marking() == term::Marking::kOtherRubric, say("marking.warn.other_rubric"));
        add_if(mark.percent_off > 0, say("marking.warn.late", format_points(mark.percent_off)));
        add_if(mark.is_set(), say("marking.warn.set"));
        return all;
    }

    // What was typed, if the form came back.
    Json form_data() const {
        const term::Review review = seen_->review.value_or(term::Review());
        const auto value = [&](const std::string& field, const std::string& saved) {
            return context_.request.form.contains(field) ? context_.field(field) : saved;
        };
        Json form{{"version", std::to_string(review.version)},
                  {"latest", value("latest", std::to_string(work_.mark.latest))},
                  {"summary", textarea_html(value("summary", review.summary))},
                  {"source", textarea_html(context_.field("source"))},
                  {"reply", textarea_html(context_.field("answer"))},
                  {"has_request", work_.has_request},
                  {"at_line", context_.field("line")},
                  {"typed_worth", context_.field("worth")},
                  {"keep", !context_.field("keep").empty()},
                  {"is_released", review.is_released},
                  {"saved", Json::array()}};
        std::map<std::string, double> adjustments;

        for (const term::Comment& comment : seen_->comments) {
            adjustments[comment.item] += comment.points;
        }
        for (const problem::RubricItem& item : rubric_) {
            const auto given = review.given.find(item.id);
            const double adjustment = adjustments[item.id];
            form["items"].push_back(
                {{"item", context_.words(item.title)},
                 {"field", field_of_item(item)},
                 {"most", format_points(item.points)},
                 {"points",
                  value(field_of_item(item),
                        given == review.given.end() ? "" : format_points(given->second.points))},
                 {"adjustment", adjustment == 0 ? "" : format_points(adjustment)}});
            form["item_options"].push_back(
                option_data(item.id, context_.words(item.title), context_.field("item")));
        }
        if (review.submission != stored_.id && seen_->comments.empty()) {
            for (const term::Comment& old : context_.site.store.comments(review.submission)) {
                form["old_comments"].push_back(comment_data(context_, old, rubric_));
            }
            form["has_old_comments"] = form.contains("old_comments");
        }
        for (const term::SavedComment& one : context_.site.store.saved_comments(stored_.problem)) {
            const size_t key = form["saved"].size() + 1;
            form["saved"].push_back(
                {{"use", one.id},
                 {"words", one.words},
                 {"key", key <= kSavedCommentsWithKeys ? Json(key) : Json()},
                 {"worth", context_.words(points_in_words(one.item, one.points, rubric_))}});
        }
        return form;
    }

    const RequestContext& context_;
    const MarkingQueue& queue_;
    const WorkToMark& work_;
    const OpenedSubmission& opened_;
    const term::StoredSubmission& stored_;
    const term::ReviewView seen_;
    const std::vector<problem::RubricItem> rubric_;
};

HttpResponse marking_page(const RequestContext& context, const Text& error) {
    const OpenedSubmission opened = open_submission(context, context.parts.at(0));
    const term::StoredSubmission& stored = *opened.submission;
    const MarkingQueue queue(context, stored.problem);
    const WorkToMark* work = queue.of(stored.user);
    if (work == nullptr || context.rules->rubric_of(stored.problem).empty()) {
        throw UserError(say(work == nullptr ? "marking.nothing_counts" : "marking.no_rubric"));
    }
    if (work->mark.submission != stored.id && error.empty()) {
        return redirect_to(marking_path(work->mark.submission));
    }
    Json data = MarkingScreen(context, queue, *work, opened).data();
    data["error"] = context.words(error);
    queue.claim(context.site.store, stored.id);
    return context.page("marking_screen", queue.label(*work), std::move(data));
}

}  // namespace

HttpResponse marking_screen(RequestContext& context) {
    return marking_page(context, {});
}

HttpResponse mark_submission(RequestContext& context) {
    const term::StoredSubmission stored = submission_for(context, context.parts.at(0));
    try {
        const std::vector<problem::RubricItem> rubric = rubric_of(context, stored.problem);
        if (rubric.empty()) {
            throw UserError(say("marking.no_rubric"));
        }
        bool is_released = false;
        const store::Change change{
            [&](Store& store) { return save_marking(context, store, stored, rubric, is_released); },
            {stored.user, std::vector{stored.problem}}};
        // Until it is released, it moves just the mark that the marker typed.
        if (std::optional<HttpResponse> question =
                apply_or_ask(context, change, [&] { return !is_released; })) {
            return *question;
        }
    } catch (const UserError& error) {
        return refused(marking_page(context, error.text()), error);
    }
    if (!context.field("next").empty()) {
        return see_other(local_link("/class/" + stored.problem + "/marking/next") +
                         "?after=" + std::to_string(stored.id));
    }
    return redirect_to(marking_path(stored.id));
}

}  // namespace judge::web::handlers
