// The log, and its entries that an instructor has yet to see.

#include "web/change.hpp"
#include "web/handlers.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kEntriesOnAPage = 200;
constexpr size_t kNoticesOnAPage = 5;

std::string last_seen_key(const RequestContext& context) {
    return "notices_seen/" + std::to_string(context.user->id);
}

Json entry_data(const RequestContext& context, const store::LogEntry& entry) {
    return {{"entry", entry.id},
            {"time", time_data(entry.time)},
            {"author", entry.author},
            {"words", context.words(entry.words)},
            {"has_moves", entry.has_moves}};
}

}  // namespace

void add_rule_alerts(const RequestContext& context, Json& data) {
    if (!context.is_instructor()) {
        return;
    }
    if (data.value("error", "").empty()) {
        data["error"] = context.words(context.site.rulebook.doubt());
    }
    Store& store = context.site.store;
    const std::vector<store::LogEntry> notices =
        store.notices_after(parse_id(store.get(last_seen_key(context)).value_or("")).value_or(0));
    for (const store::LogEntry& entry :
         std::span(notices).first(std::min(notices.size(), kNoticesOnAPage))) {
        data["notices"].push_back(entry_data(context, entry));
    }
}

HttpResponse dismiss_notice(RequestContext& context) {
    const Id entry = parse_id(context.field("entry")).value_or(0);
    context.site.store.change(last_seen_key(context), [&](std::string& last, Timestamp) {
        last = std::to_string(std::max(entry, parse_id(last).value_or(0)));
    });
    return redirect_to("/class");
}

HttpResponse staff_log(RequestContext& context) {
    const std::vector<store::LogEntry> entries =
        context.site.store.log_entries(parse_id(context.query("before")), kEntriesOnAPage);
    Json data{{"older", entries.size() == kEntriesOnAPage ? Json(entries.back().id) : Json()}};
    for (const store::LogEntry& entry : entries) {
        data["rows"].push_back(entry_data(context, entry));
    }
    return context.page("log", say("term.log"), std::move(data));
}

HttpResponse log_entry(RequestContext& context) {
    const Id id = std::min<Id>(parse_id(context.parts.at(0)).value_or(0), store::kAll - 1);
    const std::vector<store::LogEntry> found = context.site.store.log_entries(id + 1, 1);
    if (found.empty() || found.front().id != id) {
        throw HttpError::not_found();
    }
    Json data = entry_data(context, found.front());
    data["moves"] = moves_data(context, context.site.store.moves_logged(id));
    return context.page("log_entry", say("term.log"), std::move(data));
}

}  // namespace judge::web::handlers
