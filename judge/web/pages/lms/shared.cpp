#include "web/pages/lms/shared.hpp"

#include "base/strings.hpp"
#include "lms/gradebook.hpp"
#include "web/listing.hpp"

namespace judge::web {

const std::string& public_url_of(const Site& site) {
    if (site.options.public_url.empty()) {
        throw UserError(say("lms.no_public_url"));
    }
    return site.options.public_url;
}

bool has_single_sign_on(Site& site) {
    return !site.options.public_url.empty() && lms::sign_in_provider(site.store);
}

bool refuses_student_passwords(Site& site) {
    return !site.options.public_url.empty() && site.store.get(kNoPasswordsKey) &&
           std::ranges::any_of(lms::platforms(site.store), &lms::Platform::is_approved);
}

HttpResponse framed_page(const RequestContext& context, const Text& title, Json data,
                         const std::string& form_origin) {
    data["title"] = context.words(title);
    const std::string policy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri "
        "'none'; " +
        (form_origin.empty() ? "form-action 'none'; frame-ancestors *"
                             : "form-action " + form_origin + "; frame-ancestors " + form_origin);
    // An LMS may have opened it as a window of its own, which must keep its opener to answer.
    return {.headers = {{"Content-Security-Policy", policy},
                        {"Cross-Origin-Opener-Policy", "unsafe-none"}},
            .body = context.fragment("framed", std::move(data))};
}

HttpResponse or_framed_error(const RequestContext& context,
                             const std::function<HttpResponse()>& answer) try {
    public_url_of(context.site);
    return answer();
} catch (const UserError& error) {
    return refused(
        framed_page(context, say("site.error.title"), {{"message", context.words(error.text())}}),
        error);
}

HttpResponse picker_page(const RequestContext& context, const lms::Platform& platform,
                         const lms::Launch& launch) {
    const term::Rules& rules = *context.rules;
    const Json key = lms::own_key(context.site.store);
    Json data{{"return_url", launch.return_url}};
    const auto offer = [&](const std::string& subject, bool is_part) {
        const lms::Choice choice{subject, context.words(title_of_subject(context, subject)),
                                 lms::column_for(rules, subject).max_score};
        data["choices"].push_back(
            {{"label", choice.title},
             {"is_part", is_part},
             {"points", context.words(say("lms.points", format_points(choice.max_score)))},
             {"answer",
              lms::answer_with(choice, platform, launch, key, public_url_of(context.site))}});
    };
    const auto is_offered = [&](const std::string& id) {
        return rules.problems.contains(id) && !rules.problems.at(id).is_gone &&
               !rules.problems.at(id).is_draft;
    };
    for (const term::Assignment& assignment : rules.calendar.assignments) {
        offer(assignment.id, false);
        for (const std::string& id : assignment.problems) {
            if (is_offered(id)) {
                offer(term::subject_of_problem(id), true);
            }
        }
    }
    for (const auto& [id, problem] : rules.problems) {
        if (is_offered(id) && rules.calendar.of_problem(id) == nullptr) {
            offer(term::subject_of_problem(id), false);
        }
    }
    return framed_page(context, say("lms.pick"), std::move(data),
                       net::origin_of(launch.return_url));
}

Text title_of_subject(const RequestContext& context, const std::string& subject) {
    if (subject.starts_with('/')) {
        return title_of_problem(context, context.rules->present_id(subject.substr(1)));
    }
    const term::Assignment* assignment = context.rules->calendar.named(subject);
    return assignment != nullptr && !assignment->title.empty() ? assignment->title : subject;
}

}  // namespace judge::web
