// The instructor's page of platforms, courses, and marks that have not arrived.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "lms/gradebook.hpp"
#include "lms/registration.hpp"
#include "web/handlers.hpp"
#include "web/pages/lms/shared.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kMostLateMarksListed = 200;

Json join_options(const RequestContext& context, const std::string& chosen, bool is_sign_in) {
    Json options = Json::array();
    // Single sign-on adds no accounts, so it needs a rule.
    for (int rule = is_sign_in ? 1 : 0; rule <= static_cast<int>(lms::JoinRule::kEmail); ++rule) {
        const std::string value = std::to_string(rule);
        options.push_back(option_data(value, context.words(say("lms.join." + value)), chosen));
    }
    return options;
}

std::string listed(const std::set<std::string>& origins) {
    return fmt::to_string(fmt::join(origins, ", "));
}

// What became of each column's marks.
struct Tally {
    size_t arrived = 0;
    size_t on_the_way = 0;
    size_t held = 0;
};

Json course_data(const RequestContext& context, const lms::LinkedCourse& course,
                 const std::vector<store::LineItem>& items, std::map<Id, Tally>& tallies) {
    Json data{{"course_id", course.id()},
              {"course", course.title},
              {"is_linked", course.is_approved},
              {"asks", context.words(say("lms.asks", course.asked_by, course.context,
                                         listed(course.origins)))},
              {"fault", context.words(lms::fault_in_looking(context.site.store, course.id()))}};
    for (const store::LineItem& item : items) {
        if (item.course != course.id()) {
            continue;
        }
        const lms::Column column = lms::column_for(*context.rules, item.subject);
        const Tally& tally = tallies[item.id];
        data["columns"].push_back(
            {{"column", context.words(title_of_subject(context, item.subject))},
             {"idle", context.words(column.max_score <= 0 ? say("lms.column_gone")
                                    : !column.is_open     ? say("term.not_open")
                                                          : Text())},
             {"arrived", tally.arrived},
             {"on_the_way", tally.on_the_way},
             {"held", tally.held}});
    }
    data["has_columns"] = data.contains("columns");
    if (course.is_approved && course.items_url.empty() && !data.contains("columns")) {
        data["fault"] = context.words(say("lms.no_gradebook"));
    }
    return data;
}

void add_late_marks(const RequestContext& context, const std::vector<store::LineItem>& items,
                    const std::vector<store::Delivery>& deliveries, Json& data) {
    std::map<Id, std::string> subjects;
    for (const store::LineItem& item : items) {
        subjects[item.id] = item.subject;
    }
    Json rows = Json::array();
    for (const store::Delivery& one : deliveries) {
        if (!one.has_arrived() && rows.size() < kMostLateMarksListed) {
            rows.push_back(
                {{"who", name_and_login(context.site.store.user(one.user).value_or(term::User()))},
                 {"who_id", one.user},
                 {"column", context.words(title_of_subject(context, subjects[one.item]))},
                 {"mark", context.words(lms::wanted_in_words(one))},
                 {"why", context.words(one.fault.empty() ? say("lms.in_queue") : one.fault)}});
        }
    }
    data["late"] = rows.empty() ? Json() : Json{{"rows", rows}};
}

// Their marks have nowhere to go.
Text students_outside(const RequestContext& context) {
    std::set<Id> inside;
    for (const store::Member& member : context.site.store.members()) {
        inside.insert(member.has_left || member.role != term::Role::kStudent ? 0 : member.user);
    }
    std::vector<std::string> logins;
    for (const term::User& student : students_of(context)) {
        if (!inside.contains(student.id)) {
            logins.push_back(student.login);
        }
    }
    return logins.empty() ? Text()
                          : say("lms.outside", logins.size(), intake::list_of_names(logins));
}

void add_platforms(const RequestContext& context, Json& data) {
    Store& store = context.site.store;
    const std::vector<store::LineItem> items = store.line_items();
    const std::vector<store::Delivery> deliveries = store.deliveries();
    std::map<Id, Tally> tallies;
    for (const store::Delivery& one : deliveries) {
        tallies[one.item].on_the_way += one.has_arrived() ? 0 : 1;
        tallies[one.item].arrived += one.has_arrived() && lms::has_score(one) ? 1 : 0;
    }
    for (const lms::ShownMark& mark : lms::shown_marks(store)) {
        tallies[mark.delivery.item].held += mark.is_held ? 1 : 0;
    }
    for (const lms::Platform& platform : lms::platforms(store)) {
        Json shown{{"id", platform.id()},
                   {"issuer", platform.issuer},
                   {"is_approved", platform.is_approved},
                   {"is_sign_in", platform.is_sign_in},
                   {"facts", context.words(
                                 say("lms.facts", platform.client_id, listed(platform.origins())))},
                   {"rules", join_options(context, std::to_string(static_cast<int>(platform.join)),
                                          platform.is_sign_in)}};
        for (const lms::LinkedCourse& course : lms::linked_courses(store)) {
            if (course.platform == platform.id()) {
                shown["courses"].push_back(course_data(context, course, items, tallies));
                data["has_courses"] = data.value("has_courses", false) || course.is_approved;
            }
        }
        data["has_way_in"] = data.value("has_way_in", false) || platform.is_approved;
        data["platforms"].push_back(std::move(shown));
    }
    add_late_marks(context, items, deliveries, data);
    if (const Text outside = students_outside(context); !outside.empty()) {
        data["warnings"].push_back(context.words(outside));
    }
    for (const store::LineItem& item : items) {
        if (lms::column_for(*context.rules, item.subject).problems.empty()) {
            data["warnings"].push_back(
                context.words(say("lms.column_lost", title_of_subject(context, item.subject))));
        }
    }
}

}  // namespace

HttpResponse lms_page(const RequestContext& context, const Text& error) {
    Store& store = context.site.store;
    const std::string& url = context.site.options.public_url;
    const std::optional<std::string> invitation = store.get(kInvitationKey);
    Json data{
        {"error", context.words(url.empty() ? say("lms.no_public_url") : error)},
        {"url", url},
        {"picker_url", lms::picker_url(url)},
        {"invitation", invitation ? url + "/lti/register?key=" + *invitation : ""},
        {"passwords_off", store.get(kNoPasswordsKey).has_value()},
        {"provider_rules", join_options(context, context.field("join"), /*is_sign_in=*/true)}};
    // Never the secret.
    for (const char* field : {"issuer", "client", "auth_url", "token_url", "keys_url", "deployment",
                              "provider", "provider_client"}) {
        data["typed_" + std::string(field)] = context.field(field);
    }
    add_platforms(context, data);
    return context.page("lms", say("lms.title"), std::move(data));
}

HttpResponse lms_overview(RequestContext& context) {
    return lms_page(context, {});
}

}  // namespace judge::web::handlers
