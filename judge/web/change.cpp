#include "web/change.hpp"

#include "base/strings.hpp"

namespace judge::web {
namespace {

constexpr size_t kMostMovesListed = 5000;
constexpr auto kFormLifetime = 24h;
constexpr auto kLongestDoubleClick = 20s;

std::string key_of_kept(const RequestContext& context, const std::string& token) {
    return "passing/form/" + key_of(context.user->id, context.request.path, token);
}

bool is_answer(const std::string& field) {
    return field == "csrf" || field == "confirm" || field == "kept_form";
}

std::string packed_form(const RequestContext& context) {
    Json form = Json::object();
    for (const auto& [name, field] : context.request.form) {
        if (!is_answer(name)) {
            form[name] = {field.value, field.file_name};
        }
    }
    return pack_json(form);
}

// Practice that the change brings in time becomes an attempt like any other.
store::Change with_practice_admitted(const RequestContext& context, store::Change change) {
    change.apply = [&context, apply = change.apply, scope = change.scope](Store& store) {
        const auto practice = [&] {
            return store::read_term(store, store::rules_in_force(store), scope)->marks.practice();
        };
        const std::set<Id> before = practice();
        store::Deed deed = apply(store);
        for (const Id id : practice()) {
            if (const auto one = store.submission(id); one && !before.contains(id)) {
                store.add_decision({.user = one->user,
                                    .problem = one->problem,
                                    .kind = term::Decision::Kind::kAdmit,
                                    .submission = id,
                                    .author = context.user->id});
            }
        }
        deed.notes.push_back(say("effect.practice_admitted"));
        return deed;
    };
    return change;
}

Json effects_data(const RequestContext& context, const store::Outcome& outcome) {
    Json data{{"deed", context.words(outcome.deed.words)},
              {"sentences", Json::array()},
              {"moves", moves_data(context, outcome.effects.marks)},
              {"has_practice", !outcome.effects.practice.empty()},
              {"fingerprint", outcome.fingerprint()}};
    for (const Text& sentence : outcome.effects.summary()) {
        data["sentences"].push_back(context.words(sentence));
    }
    return data;
}

}  // namespace

std::optional<HttpResponse> apply_or_ask(const RequestContext& context, const store::Change& change,
                                         const std::function<bool()>& is_plain) {
    const std::string answer = context.field("confirm");
    if (answer == "no") {
        throw UserError(say("change.called_off"));
    }
    const std::string form = packed_form(context);
    // Only a person's latest change can be a repeat: after a later one, the same form is meant
    // anew.
    const std::string latest = "passing/latest_change/" + std::to_string(context.user->id);
    const std::string sent =
        context.field("once").empty() ? random_token() : key_of(context.request.path, form);
    store::Change once =
        context.field("admit_practice").empty() ? change : with_practice_admitted(context, change);
    once.apply = [&, apply = once.apply](Store& store) {
        return store.get(latest) == sent ? store::Deed() : apply(store);
    };
    const store::Outcome outcome = store::try_change(
        context.site.store, once, context.author(), [&](Store& store, const store::Outcome& tried) {
            store.put(latest, sent, time_now() + kLongestDoubleClick);
            return tried.effects.empty() || answer == tried.fingerprint() ||
                   (is_plain && is_plain());
        });
    if (outcome.is_applied) {
        return std::nullopt;
    }
    const std::string token = random_token();
    context.site.store.put(key_of_kept(context, token), form, time_now() + kFormLifetime);
    Json data = effects_data(context, outcome);
    data["path"] = url_path(context.request.path);
    data["kept_form"] = token;
    data["error"] = answer.empty() ? "" : context.words(say("change.other_effects"));
    HttpResponse page = context.page("confirm", say("change.title"), std::move(data));
    page.status = answer.empty() ? 200 : 409;
    return page;
}

Json preview_data(const RequestContext& context, const store::Change& change) {
    return effects_data(context,
                        store::try_change(context.site.store, change, context.author(),
                                          [](Store&, const store::Outcome&) { return false; }));
}

Json moves_data(const RequestContext& context, const std::vector<term::MarkMove>& moves) {
    if (moves.empty()) {
        return {};
    }
    std::map<Id, std::string> names;
    for (const term::User& user : context.site.store.users()) {
        names[user.id] = name_and_login(user);
    }
    const size_t listed = std::min(moves.size(), kMostMovesListed);
    Json data{{"more", listed == moves.size()
                           ? ""
                           : context.words(say("change.more_marks", moves.size() - listed))}};
    for (const term::MarkMove& move : std::span(moves).first(listed)) {
        const bool hides_name = contains(context.request.path, "/marking") &&
                                context.site.store.get(store::hidden_names_key(move.problem));
        data["rows"].push_back({{"who", hides_name ? "" : names[move.user]},
                                {"who_id", move.user},
                                {"on", move.problem},
                                {"before", context.words(term::mark_in_words(move.before))},
                                {"after", context.words(term::mark_in_words(move.after))}});
    }
    return data;
}

void act_and_log(const RequestContext& context, const std::function<Text(Store&)>& act) {
    context.site.store.atomically([&](Store& store) {
        if (const Text words = act(store); !words.empty()) {
            store.log(context.author(), words);
        }
        return true;
    });
}

std::optional<HttpRequest> with_kept_form(const RequestContext& context) {
    const std::string token = context.field("kept_form");
    if (token.empty() || !context.is_staff()) {
        return std::nullopt;
    }
    const std::optional<std::string> kept = context.site.store.get(key_of_kept(context, token));
    if (!kept) {
        throw HttpError(409, say("change.expired"));
    }
    HttpRequest request = context.request;
    const Json form = unpack_json(*kept);
    for (const auto& [name, field] : form.items()) {
        request.form[name] = {field.at(0), field.at(1)};
    }
    return request;
}

}  // namespace judge::web
