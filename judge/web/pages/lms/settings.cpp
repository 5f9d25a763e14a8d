// Registering platforms, and what an instructor decides on them and their courses.

#include "lms/accounts.hpp"
#include "lms/calls.hpp"
#include "lms/gradebook.hpp"
#include "lms/jwt.hpp"
#include "lms/registration.hpp"
#include "lms/services.hpp"
#include "web/change.hpp"
#include "web/handlers.hpp"
#include "web/pages/lms/shared.hpp"

namespace judge::web::handlers {
namespace {

constexpr auto kInvitationLifetime = 7 * 24h;

// A refusal shows the page again, with what was typed.
HttpResponse lms_form(const RequestContext& context,
                      const std::function<std::optional<HttpResponse>()>& act) try {
    public_url_of(context.site);
    return act().value_or(redirect_to("/staff/lms", "saved"));
} catch (const lms::PlatformFault& fault) {
    return refused(lms_page(context, fault.in_detail()), fault);
} catch (const UserError& error) {
    return refused(lms_page(context, error.text()), error);
}

lms::JoinRule chosen_rule(const RequestContext& context) {
    const Id rule = parse_id(context.field("join")).value_or(0);
    return rule <= static_cast<Id>(lms::JoinRule::kEmail) ? static_cast<lms::JoinRule>(rule)
                                                          : lms::JoinRule::kNone;
}

Text rule_in_words(const lms::Platform& platform) {
    return say("lms.log.platform", platform.issuer,
               say("lms.join." + std::to_string(static_cast<int>(platform.join))));
}

void add_new_platform(Store& store, const lms::Platform& platform) {
    if (lms::find_platform(store, platform.id())) {
        throw UserError(say("lms.registered_before"));
    }
    lms::save_platform(store, platform);
}

void add_provider(const RequestContext& context) {
    lms::Platform provider = lms::discover(context.trimmed_field("provider"));
    provider.client_id = context.trimmed_field("provider_client");
    provider.secret = context.trimmed_field("secret");
    provider.join = chosen_rule(context);
    provider.is_approved = true;
    act_and_log(context, [&](Store& store) {
        if (const std::optional<lms::Platform> earlier = lms::sign_in_provider(store)) {
            lms::remove_platform(store, earlier->id());
        }
        add_new_platform(store, provider);
        return rule_in_words(provider);
    });
}

template <typename Record>
Record existing(const std::optional<Record>& record) {
    if (!record) {
        throw UserError(say("lms.gone"));
    }
    return *record;
}

// A course, or a platform with all its courses. It is confirmed first, since marks stop going back.
std::optional<HttpResponse> remove_or_ask(const RequestContext& context, const std::string& id,
                                          const std::string& name) {
    const auto apply = [&](Store& store) {
        store::Deed deed{say("lms.log.removed", name), {say("lms.effect.removed")}};
        for (const lms::LinkedCourse& course : lms::linked_courses(store)) {
            if (course.id() == id || course.platform == id) {
                std::ranges::copy(lms::withdraw_staff(store, course.id(), context.user->id),
                                  std::back_inserter(deed.notes));
                lms::remove_course(store, course.id());
            }
        }
        lms::remove_platform(store, id);
        return deed;
    };
    return apply_or_ask(context, {apply});
}

}  // namespace

HttpResponse lti_keys(RequestContext& context) {
    public_url_of(context.site);
    return {.content_type = "application/json",
            .body = dump_json(
                {{"keys", Json::array({lms::public_part(lms::own_key(context.site.store))})}})};
}

// Without the instructor's invitation, anyone could make the server fetch any address.
HttpResponse lti_register(RequestContext& context) {
    return or_framed_error(context, [&] {
        Store& store = context.site.store;
        const std::optional<std::string> invitation = store.get(kInvitationKey);
        if (!invitation || hash_of(*invitation) != hash_of(context.query("key"))) {
            throw UserError(say("lms.no_invitation"));
        }
        if (context.query("openid_configuration").empty()) {
            throw UserError(say("lms.paste_it"));
        }
        const lms::Platform platform =
            lms::register_with(context.query("openid_configuration"),
                               context.query("registration_token"), public_url_of(context.site));
        store.atomically([&](Store& within) {
            add_new_platform(within, platform);
            within.put(kInvitationKey, "", Timestamp());
            within.log("judge", say("lms.log.registered", platform.issuer), {}, /*is_notice=*/true);
            return true;
        });
        return framed_page(context, say("lms.registered"), {{"is_registered", true}});
    });
}

HttpResponse add_platform(RequestContext& context) {
    return lms_form(context, [&] {
        if (!context.field("invite").empty()) {
            context.site.store.put(kInvitationKey, random_token(),
                                   time_now() + kInvitationLifetime);
        } else if (!context.field("provider").empty()) {
            add_provider(context);
        } else {
            const lms::Platform platform{
                context.trimmed_field("issuer"),   context.trimmed_field("client"),
                context.trimmed_field("auth_url"), context.trimmed_field("token_url"),
                context.trimmed_field("keys_url"), context.trimmed_field("deployment")};
            act_and_log(context, [&](Store& store) {
                add_new_platform(store, platform);
                return say("lms.log.registered", platform.issuer);
            });
        }
        return std::nullopt;
    });
}

HttpResponse change_platform(RequestContext& context) {
    return lms_form(context, [&]() -> std::optional<HttpResponse> {
        if (const std::string passwords = context.field("passwords"); !passwords.empty()) {
            act_and_log(context, [&](Store& store) {
                store.put(kNoPasswordsKey, "yes",
                          passwords == "off" ? Timestamp::max() : Timestamp());
                return say(passwords == "off" ? "lms.passwords.are_off" : "lms.passwords.are_on");
            });
            return std::nullopt;
        }
        lms::Platform platform =
            existing(lms::find_platform(context.site.store, context.field("id")));
        if (!context.field("remove").empty()) {
            return remove_or_ask(context, platform.id(), platform.issuer);
        }
        platform.join = chosen_rule(context);
        platform.is_approved = true;
        act_and_log(context, [&](Store& store) {
            lms::save_platform(store, platform);
            return rule_in_words(platform);
        });
        return std::nullopt;
    });
}

HttpResponse change_lms_course(RequestContext& context) {
    return lms_form(context, [&]() -> std::optional<HttpResponse> {
        lms::LinkedCourse course =
            existing(lms::find_course(context.site.store, context.field("id")));
        if (!context.field("remove").empty()) {
            return remove_or_ask(context, course.id(), course.title);
        }
        course.is_approved = true;
        act_and_log(context, [&](Store& store) {
            lms::save_course(store, course);
            return say("lms.log.course", course.title);
        });
        return std::nullopt;
    });
}

HttpResponse fetch_lms_roster(RequestContext& context) {
    return lms_form(context, [&] {
        if (context.field("confirm") == "no") {
            throw UserError(say("change.called_off"));
        }
        lms::Services services(
            context.site.store,
            existing(lms::find_course(context.site.store, context.field("id"))).id());
        const std::vector<lms::Person> people = services.members();
        return apply_or_ask(context, {[&](Store& store) {
                                return lms::follow_roster(store, services.platform(),
                                                          services.course(), people,
                                                          context.user->id);
                            }});
    });
}

HttpResponse unjoin_person(RequestContext& context) {
    const term::User person = context.person(context.parts.at(0));
    if (person.id == context.user->id && !context.site.store.identities(person.id).empty()) {
        throw UserError(say("lms.not_oneself"));
    }
    const auto apply = [&](Store& store) {
        if (store.identities(person.id).empty()) {
            return store::Deed();
        }
        store.remove_identities(person.id);
        return store::Deed{say("lms.log.unjoined", name_and_login(person)),
                           {say("lms.effect.unjoined")}};
    };
    const HttpResponse back = redirect_to(path_of_person(person.id));
    return context.field("confirm") == "no"
               ? back
               : apply_or_ask(context, {apply, {person.id}}).value_or(back);
}

HttpResponse send_marks_again(RequestContext& context) {
    return lms_form(context, [&]() -> std::optional<HttpResponse> {
        Store& store = context.site.store;
        lms::end_pauses(store);
        lms::look_for_columns(store, /*is_urgent=*/true);
        lms::queue_changed_marks(store);
        store.deliver_again(/*even_if_arrived=*/!context.field("all").empty());
        return redirect_to("/staff/lms", "sending");
    });
}

}  // namespace judge::web::handlers
