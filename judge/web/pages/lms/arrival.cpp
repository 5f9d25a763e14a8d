// Signing in by an LMS's link, or by the school's provider.

#include "lms/accounts.hpp"
#include "lms/claims.hpp"
#include "lms/gradebook.hpp"
#include "lms/registration.hpp"
#include "web/handlers.hpp"
#include "web/pages/lms/shared.hpp"

namespace judge::web::handlers {
namespace {

constexpr RateLimit kTripsPerAddress{"trips", 2000, 100ms};  // a whole school may share one
constexpr auto kLongestBounce = 2min;

// A trip must end in the browser that began it, or a stranger could sign this one in as themselves.
Digest browser_of(const RequestContext& context) {
    return context.cookie("browser").empty() ? "" : hash_of(context.cookie("browser"));
}

Digest marked_browser(RequestContext& context) {
    const std::string mark =
        context.cookie("browser").empty() ? random_token(32) : context.cookie("browser");
    if (context.cookie("browser").empty()) {
        context.set_cookie("browser", mark, /*lasting=*/false);
    }
    return hash_of(mark);
}

void require_browser(const RequestContext& context, const Digest& browser) {
    if (browser.empty() || browser != browser_of(context)) {
        throw UserError(say("lms.other_browser"));
    }
}

// A session that is theirs already stays, since their other tabs' forms are tied to it.
void arrive_as(RequestContext& context, const term::User& user) {
    if (const std::optional<term::User>& holder =
            context.impersonator ? context.impersonator : context.user;
        !holder || holder->id != user.id) {
        start_session(context, user);
    }
    context.set_cookie("as", "", /*lasting=*/false);
    context.user = user;
    context.impersonator.reset();
}

// Where there are several problems, the front page shows them all.
std::string landing_of(const RequestContext& context, const std::string& subject) {
    const std::vector<std::string> problems = lms::column_for(*context.rules, subject).problems;
    return problems.size() == 1 && context.may_see(problems[0]) &&
                   context.site.judging.course().has(problems[0])
               ? "/problems/" + problems[0]
               : "/";
}

lms::Platform platform_that_asks(const RequestContext& context) {
    const std::string client = context.query("client_id");
    std::vector<lms::Platform> fitting = lms::platforms(context.site.store);
    std::erase_if(fitting, [&](const lms::Platform& platform) {
        return platform.is_sign_in || platform.issuer != context.query("iss") ||
               (!client.empty() && platform.client_id != client);
    });
    if (fitting.size() != 1 || !fitting[0].is_approved) {
        throw UserError(say(fitting.size() == 1 ? "lms.platform_waits" : "lms.unknown_platform"));
    }
    return fitting[0];
}

HttpResponse start_launch(RequestContext& context) {
    const bool is_post = context.request.method == "POST";
    net::Fields fields;
    for (const char* name :
         {"iss", "client_id", "target_link_uri", "login_hint", "lti_message_hint"}) {
        fields.emplace_back(name, is_post ? context.field(name) : context.query(name));
    }
    const std::string again = net::with_query("/lti/login", fields);
    // Cookies do not come with another site's POST.
    if (is_post) {
        return see_other(again);
    }
    lms::Trip trip{platform_that_asks(context)};
    const bool is_framed = context.header("sec-fetch-dest").ends_with("frame");
    // Picking needs no cookie, and must answer the LMS from its frame.
    if (is_framed &&
        context.query("target_link_uri") != lms::picker_url(public_url_of(context.site))) {
        return framed_page(context, say("lms.own_tab"), {{"open", again}});
    }
    take_turn(context.site.store, kTripsPerAddress, context.address(), "site.sign_in.too_many");
    trip.browser = is_framed ? "" : marked_browser(context);
    return see_other(lms::start_trip(context.site.store, trip,
                                     {{"scope", "openid"},
                                      {"response_type", "id_token"},
                                      {"response_mode", "form_post"},
                                      {"prompt", "none"},
                                      {"redirect_uri", public_url_of(context.site) + "/lti/launch"},
                                      {"login_hint", context.query("login_hint")},
                                      {"lti_message_hint", context.query("lti_message_hint")}}));
}

HttpResponse take_launch(RequestContext& context) {
    Store& store = context.site.store;
    const lms::Trip trip = lms::end_trip(store, context.field("state"), /*is_sign_in=*/false);
    if (!context.field("error").empty()) {
        throw UserError(say("lms.said", context.field("error")));
    }
    const Json claims = lms::checked_claims(store, trip, context.field("id_token"));
    const lms::Launch launch = lms::launch_in(trip.platform, claims);
    lms::approved_course(store, trip.platform, launch);
    if (launch.return_url.empty()) {
        if (trip.browser.empty()) {
            throw UserError(say("lms.other_browser"));
        }
        // The cookie that shows whose browser this is comes only with a GET.
        return see_other(
            "/lti/launch?ticket=" +
            lms::keep_once(store, {trip.platform.id(), trip.browser, claims}, kLongestBounce));
    }
    if (launch.person.role != term::Role::kInstructor) {
        throw UserError(say("lms.teachers_pick"));
    }
    context.rules = context.site.rulebook.current();
    lms::expect_columns(store, launch.course.id());
    return picker_page(context, trip.platform, launch);
}

HttpResponse end_launch(RequestContext& context) {
    Store& store = context.site.store;
    const Json ticket = lms::take_once(store, context.query("ticket"));
    const std::optional<lms::Platform> platform =
        ticket.size() == 3 ? lms::find_platform(store, ticket[0]) : std::nullopt;
    if (!platform) {
        throw UserError(say("lms.stale"));
    }
    require_browser(context, ticket[1]);
    const lms::Launch launch = lms::launch_in(*platform, ticket[2]);
    const lms::LinkedCourse course = lms::approved_course(store, *platform, launch);
    lms::note_column(store, {0, course.id(), launch.item_url, launch.subject});
    arrive_as(context, lms::admit(store, *platform, course, launch.person));
    context.rules = context.site.rulebook.current();
    return redirect_to(landing_of(context, launch.subject));
}

}  // namespace

HttpResponse lti_login(RequestContext& context) {
    return or_framed_error(context, [&] { return start_launch(context); });
}

HttpResponse lti_launch(RequestContext& context) {
    return or_framed_error(context, [&] { return take_launch(context); });
}

HttpResponse lti_arrival(RequestContext& context) {
    return or_framed_error(context, [&] { return end_launch(context); });
}

HttpResponse oidc_login(RequestContext& context) {
    const std::string& public_url = public_url_of(context.site);
    const std::optional<lms::Platform> provider = lms::sign_in_provider(context.site.store);
    if (!provider) {
        return redirect_to("/sign-in");
    }
    take_turn(context.site.store, kTripsPerAddress, context.address(), "site.sign_in.too_many");
    // Somebody has signed in here before, and the next may be another person.
    const bool asks_again = !browser_of(context).empty() || !context.cookie("familiar").empty();
    return see_other(lms::start_code_flow(
        context.site.store, {*provider, marked_browser(context), context.query("next")}, asks_again,
        public_url));
}

HttpResponse oidc_callback(RequestContext& context) {
    const std::string& public_url = public_url_of(context.site);
    Store& store = context.site.store;
    const lms::Trip trip = lms::end_trip(store, context.query("state"), /*is_sign_in=*/true);
    require_browser(context, trip.browser);
    if (!context.query("error").empty()) {
        throw UserError(say("lms.said", context.query("error")));
    }
    const lms::Person person = lms::redeem_code(store, trip, context.query("code"), public_url);
    arrive_as(context, lms::admit_from_roster(store, trip.platform, person));
    return redirect_to(trip.next);
}

}  // namespace judge::web::handlers
