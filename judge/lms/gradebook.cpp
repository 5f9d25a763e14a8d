#include "lms/gradebook.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "lms/calls.hpp"
#include "lms/services.hpp"
#include "store/change.hpp"

namespace judge::lms {
namespace {

constexpr const char* kNoScore = "{}";
constexpr auto kDeliveryLease = 2min;  // well over the requests that one score can need
constexpr auto kLongestBackOff = 5min;
constexpr auto kBetweenLooks = 5min;
constexpr auto kBetweenEagerLooks = 15s;
constexpr auto kTimeToSaveALink = 15min;

std::string key_of_look(const std::string& course) {
    return "passing/lms/looked/" + course;
}

// While a part is held, the sum would be a wrong mark, so there is none.
ShownMark shown_mark(const term::TermState& state, const Column& column, Id user, Timestamp now) {
    const std::optional<double> total = state.marks.sum(user, column.problems);
    const bool is_held = std::ranges::any_of(column.problems, [&](const std::string& problem) {
        return state.marks.of(user, problem).score() &&
               state.rules->is_held_from(state.policy, user, problem, now);
    });
    return {{.user = user,
             .wanted = total && !is_held && column.is_open
                           ? dump_json({{"given", Json::parse(format_points(*total))},
                                        {"of", column.max_score}})
                           : kNoScore},
            is_held};
}

// The cells whose `wanted` must change. With `user`, only that student's.
std::vector<store::Delivery> differences(Store& store, std::optional<Id> user) {
    std::map<std::pair<Id, std::string>, store::Delivery> known;
    for (const store::Delivery& delivery : store.deliveries()) {
        known[{delivery.item, delivery.person}] = delivery;
    }
    std::vector<store::Delivery> found;
    for (const ShownMark& mark : shown_marks(store, user)) {
        const store::Delivery& now = mark.delivery;
        // A mark that the judge never sent is not the judge's to clear.
        if (const auto before = known.extract({now.item, now.person});
            before ? before.mapped().wanted != now.wanted || before.mapped().user != now.user
                   : has_score(now)) {
            found.push_back(now);
        }
    }
    std::set<std::pair<Id, std::string>> joined;
    for (const store::Member& member : store.members(user)) {
        joined.emplace(member.user, member.identity.subject);
    }
    // A leaver's marks stay as they are. Those that came of a wrong join are somebody else's.
    for (auto& [cell, left] : known) {
        const std::string wanted = joined.contains({left.user, left.person}) ? "" : kNoScore;
        if (left.user == user.value_or(left.user) && std::exchange(left.wanted, wanted) != wanted) {
            found.push_back(left);
        }
    }
    return found;
}

// The platforms ask for fractions of a second, and for a zone in digits.
std::string score_time(Timestamp time) {
    return replace_all(term::iso_time(time), "Z",
                       fmt::format(".{:03}+00:00", time.time_since_epoch() / 1ms % 1000));
}

// Its timestamp is that of sending, so a platform refuses an earlier try that comes in late.
Json score_of(const store::Delivery& delivery) {
    const Json wanted = Json::parse(delivery.wanted);
    Json score{{"userId", delivery.person},
               {"timestamp", score_time(time_now())},
               {"activityProgress", has_score(delivery) ? "Completed" : "Initialized"},
               {"gradingProgress", has_score(delivery) ? "FullyGraded" : "NotReady"},
               {"scoreMaximum", wanted.value("of", 100.0)},
               // Or Canvas would count each as an attempt, and call it late by when it came.
               {"https://canvas.instructure.com/lti/submission", {{"new_submission", false}}}};
    if (has_score(delivery)) {
        score["scoreGiven"] = wanted["given"];
    }
    return score;
}

std::map<std::string, store::LineItem> columns_by_url(Store& store, const std::string& course) {
    std::map<std::string, store::LineItem> columns;
    for (const store::LineItem& item : store.line_items()) {
        if (item.course == course) {
            columns[item.url] = item;
        }
    }
    return columns;
}

void follow_columns(Store& store, const std::string& course) {
    std::map<std::string, store::LineItem> unlisted = columns_by_url(store, course);
    for (const store::LineItem& item : Services(store, course).line_items()) {
        const auto known = unlisted.extract(item.url);
        // A link can be edited apart from its tag, so what a launch said stands until the tag
        // changes.
        if (!item.subject.empty() && (!known || known.mapped().tagged != item.tagged)) {
            store.save_line_item(item);
        }
    }
    for (const auto& [url, item] : unlisted) {
        store.remove_line_item(item.id);
    }
}

}  // namespace

Column column_for(const term::Rules& rules, const std::string& subject) {
    const bool is_problem = subject.starts_with('/');
    const std::string problem = is_problem ? rules.present_id(subject.substr(1)) : "";
    const term::Assignment* assignment =
        is_problem ? rules.calendar.of_problem(problem) : rules.calendar.named(subject);
    Column column{.is_open = assignment == nullptr || assignment->is_open(time_now())};
    for (const std::string& id : is_problem              ? std::vector{problem}
                                 : assignment != nullptr ? assignment->problems
                                                         : std::vector<std::string>()) {
        if (const auto found = rules.problems.find(id); found != rules.problems.end()) {
            column.problems.push_back(id);
            column.max_score += found->second.max_score;
        }
    }
    return column;
}

std::vector<ShownMark> shown_marks(Store& store, std::optional<Id> user) {
    const std::vector<store::LineItem> items = store.line_items();
    if (items.empty()) {
        return {};
    }
    const Timestamp now = time_now();
    const auto state =
        store::read_term(store, store::rules_in_force(store), {user}, term::Audience::kStudent);
    std::set<Id> students;
    for (const term::User& person : state->people) {
        if (person.is_active && person.role == term::Role::kStudent) {
            students.insert(person.id);
        }
    }
    const std::vector<store::Member> members = store.members(user);
    std::vector<ShownMark> marks;
    for (const store::LineItem& item : items) {
        const Column column = column_for(*state->rules, item.subject);
        for (const store::Member& member : members) {
            if (column.max_score > 0 && member.course == item.course && !member.has_left &&
                member.role == term::Role::kStudent && students.contains(member.user)) {
                store::Delivery& delivery =
                    marks.emplace_back(shown_mark(*state, column, member.user, now)).delivery;
                delivery.item = item.id;
                delivery.person = member.identity.subject;
            }
        }
    }
    return marks;
}

bool has_score(const store::Delivery& delivery) {
    return !delivery.wanted.empty() && delivery.wanted != kNoScore;
}

Text wanted_in_words(const store::Delivery& delivery) {
    const Json wanted = Json::parse(delivery.wanted);
    return wanted.empty() ? term::mark_in_words(std::nullopt)
                          : format_points(wanted["given"]) + " / " + format_points(wanted["of"]);
}

void note_column(Store& store, store::LineItem item) {
    const store::LineItem known = columns_by_url(store, item.course)[item.url];
    if (!item.url.empty() && !item.subject.empty() && item.subject != known.subject) {
        item.tagged = known.tagged;
        store.save_line_item(item);
    }
}

void look_for_columns(Store& store, bool is_urgent) {
    for (const LinkedCourse& course : linked_courses(store)) {
        const std::string key = key_of_look(course.id());
        if (!course.is_approved || course.items_url.empty() || (store.get(key) && !is_urgent)) {
            continue;
        }
        Text fault;
        try {
            follow_columns(store, course.id());
        } catch (const PlatformFault& failure) {
            fault = failure.in_detail();
        }
        store.put(key, pack_json(fault),
                  time_now() + (store.get(key + "/eager") ? kBetweenEagerLooks : kBetweenLooks));
    }
}

void expect_columns(Store& store, const std::string& course) {
    store.expire_under(key_of_look(course), Timestamp());
    store.put(key_of_look(course) + "/eager", "yes", time_now() + kTimeToSaveALink);
}

Text fault_in_looking(Store& store, const std::string& course) {
    const std::optional<std::string> kept = store.get(key_of_look(course));
    return kept ? unpack_json(*kept).get<Text>() : Text();
}

void queue_changed_marks(Store& store) {
    std::set<Id> users;
    for (const store::Delivery& delivery : differences(store, std::nullopt)) {
        users.insert(delivery.user);
    }
    if (users.empty()) {
        return;
    }
    // Worked out again with no writer beside, so that a slow server cannot queue an older mark.
    store.atomically([&](Store& within) {
        within.want_delivered(
            differences(within, users.size() == 1 ? std::optional(*users.begin()) : std::nullopt));
        return true;
    });
}

bool deliver_next(Store& store) {
    const std::optional<store::Job> job = store.claim_delivery(kDeliveryLease);
    if (!job) {
        return false;
    }
    const std::vector<store::LineItem> items = store.line_items();
    Duration pause{};
    for (store::Delivery delivery : store.deliveries(job->user)) {
        const auto item = std::ranges::find(items, delivery.item, &store::LineItem::id);
        if (delivery.has_arrived() || item == items.end() || !store.renew(*job, kDeliveryLease)) {
            continue;
        }
        // A request with no reply may have arrived, so from here the gradebook is in doubt.
        if (!std::exchange(delivery.sent, "").empty()) {
            store.note_delivery(delivery);
        }
        try {
            Services(store, item->course).post_score(item->url, score_of(delivery));
            delivery.sent = delivery.wanted;
            delivery.fault = {};
        } catch (const PlatformFault& fault) {
            const bool is_refused = fault.reply().status == 400 || fault.reply().status == 422;
            delivery.fault =
                fault.in_detail() + (is_refused ? " " + say("lms.still_enrolled") : Text());
            pause = std::min<Duration>(1s * (1 << std::min<std::int64_t>(job->claim, 10)),
                                       kLongestBackOff);
        }
        store.note_delivery(delivery);
    }
    store.finish_delivery(*job, pause);
    return true;
}

}  // namespace judge::lms
