#include "lms/accounts.hpp"

#include "base/unicode.hpp"
#include "term/roster.hpp"

namespace judge::lms {
namespace {

using term::Role;

constexpr size_t kWidestName = 60;

bool is_below(Role one, Role other) {
    return one != other && (one == Role::kStudent || other == Role::kInstructor);
}

std::string name_of(const Person& person) {
    return cut_to_width(printable_line(person.name.empty() ? person.subject : person.name),
                        kWidestName);
}

// An account that has an identity from this issuer is somebody else's.
bool can_be_joined(Store& store, const Platform& platform, const term::User& user) {
    return user.role == Role::kStudent &&
           std::ranges::count(store.identities(user.id), platform.issuer,
                              &store::Identity::issuer) == 0;
}

std::optional<term::User> match_of(Store& store, const Platform& platform, const Person& person) {
    const std::string login = person.joined_by(platform.join);
    const std::optional<term::User> user =
        login.empty() ? std::nullopt : store.user_with_login(login);
    return user && person.role.value_or(Role::kStudent) == Role::kStudent &&
                   can_be_joined(store, platform, *user)
               ? user
               : std::nullopt;
}

// While there is one, a student whom the rule cannot read may well own it.
bool has_account_to_join(Store& store, const Platform& platform) {
    return platform.join != JoinRule::kNone &&
           std::ranges::any_of(store.users(), [&](const term::User& user) {
               return user.is_active && can_be_joined(store, platform, user);
           });
}

bool is_valid_login(const std::string& login) try {
    return term::checked_person(login + "-999", "", "", "").login == login + "-999" &&
           !login.empty();
} catch (const UserError&) {
    return false;
}

std::string free_login(Store& store, const Platform& platform, const Person& person) {
    const std::string offers[] = {person.joined_by(platform.join), person.username, person.email,
                                  person.id_number,
                                  "lms-" + key_of(platform.issuer, person.subject).substr(0, 8)};
    const std::string& wanted = *std::ranges::find_if(offers, is_valid_login);
    std::string login = wanted;
    for (int number = 2; store.user_with_login(login); ++number) {
        login = wanted + "-" + std::to_string(number);
    }
    return login;
}

// An assistant sees the students who share a section, so each course is one.
term::Sections sections_of(const LinkedCourse& course) try {
    return term::parse_sections(course.label);
} catch (const UserError&) {
    return {};
}

struct Admitted {
    term::User user;
    Text words;
};

// For an identity that is not known yet.
Admitted join_or_add(Store& store, const Platform& platform, const LinkedCourse& course,
                     const Person& person) {
    const std::optional<term::User> match = match_of(store, platform, person);
    term::User user = match.value_or(term::User());
    if (!match) {
        user.login = free_login(store, platform, person);
        user.name = person.name.empty() ? user.login : name_of(person);
        user.role = person.role.value_or(Role::kStudent);
    }
    user.sections.merge(sections_of(course));
    user = store.save_users({user}).front();
    store.add_identity({platform.issuer, person.subject}, user.id);
    return {user, match ? say("lms.joined", name_of(person), name_and_login(user))
                        : say("lms.added", name_and_login(user), role_in_words(user.role))};
}

// Over the approved courses, but for the one that is named. Absent if they are in none.
std::optional<Role> highest_role(Store& store, Id user, const std::string& but = "") {
    std::optional<Role> highest;
    for (const store::Member& member : store.members(user)) {
        if (!member.has_left && member.course != but &&
            (!highest || is_below(*highest, member.role))) {
            highest = member.role;
        }
    }
    return highest;
}

bool is_member(Store& store, Id user, const LinkedCourse& course, const Person& person) {
    return std::ranges::any_of(store.members(user), [&](const store::Member& member) {
        return member.course == course.id() && member.identity.subject == person.subject &&
               !member.has_left;
    });
}

// The account follows only what has changed in the LMS, so what staff set by hand stays.
void change_membership(Store& store, term::User user, const store::Member& member, Id actor,
                       std::vector<Text>& notes) {
    if (user.id == actor) {
        return;  // another instructor's fetch takes it up
    }
    const std::optional<Role> before = highest_role(store, user.id);
    const bool was_ever_member = !store.members(user.id).empty();
    store.save_member(member);
    const std::optional<Role> after = highest_role(store, user.id);
    if (before == after) {
        return;
    }
    if (const bool is_active = after.has_value();
        is_active != user.is_active && was_ever_member && (!before || !after)) {
        user.is_active = is_active;
        notes.push_back(say(is_active ? "lms.returns" : "lms.leaves", name_and_login(user)));
    }
    if (after && *after != user.role) {
        user.role = *after;
        notes.push_back(say("lms.new_role", name_and_login(user), role_in_words(user.role)));
    }
    store.save_users({user});
}

term::User if_active(const term::User& user) {
    if (!user.is_active) {
        throw UserError(say("site.sign_in.inactive"));
    }
    return user;
}

// Whatever made the account staff, the LMS must still bear that out.
term::User if_entitled(Store& store, const term::User& user, const LinkedCourse& course,
                       Role role) {
    const Role highest =
        std::max(role, highest_role(store, user.id, course.id()).value_or(role), is_below);
    if (user.is_active && is_below(highest, user.role)) {
        throw UserError(say("lms.lower_role", role_in_words(highest), role_in_words(user.role)));
    }
    return if_active(user);
}

// Staff come only by the roster, which an instructor confirms. In a launch, Moodle calls even a
// non-editing teacher an Instructor.
term::User add_student(Store& store, const Platform& platform, const LinkedCourse& course,
                       const Person& person) {
    if (person.role != Role::kStudent) {
        throw UserError(say("lms.staff_by_roster"));
    }
    if (person.joined_by(platform.join).empty() && has_account_to_join(store, platform)) {
        throw UserError(say("lms.nothing_to_join"));
    }
    const Admitted admitted = join_or_add(store, platform, course, person);
    store.log("judge", course.title + ": " + admitted.words);
    return admitted.user;
}

}  // namespace

term::User admit(Store& store, const Platform& platform, const LinkedCourse& course,
                 const Person& person) {
    const store::Identity identity{platform.issuer, person.subject};
    const Role role = person.role.value_or(Role::kStudent);
    std::optional<term::User> user = store.user_with_identity(identity);
    if (user && is_member(store, user->id, course, person)) {
        return if_entitled(store, *user, course, role);
    }
    term::User account;
    store.atomically([&](Store& within) {
        user = within.user_with_identity(identity);
        account = if_entitled(within, user ? *user : add_student(within, platform, course, person),
                              course, role);
        within.save_member({course.id(), identity, std::min(role, account.role, is_below)});
        return true;
    });
    return account;
}

term::User admit_from_roster(Store& store, const Platform& provider, const Person& person) {
    const store::Identity identity{provider.issuer, person.subject};
    std::optional<term::User> user = store.user_with_identity(identity);
    if (!user) {
        store.atomically([&](Store& within) {
            user = within.user_with_identity(identity);
            if (!user && (user = match_of(within, provider, person))) {
                within.add_identity(identity, user->id);
                within.log("judge", provider.issuer + ": " +
                                        say("lms.joined", name_of(person), name_and_login(*user)));
            }
            return true;
        });
    }
    if (user && user->role != Role::kStudent) {
        throw UserError(say("lms.staff_by_password"));
    }
    if (!user) {
        const std::string known_as = person.joined_by(provider.join);
        throw UserError(known_as.empty() ? say("lms.nothing_to_join")
                                         : say("lms.not_on_roster", known_as));
    }
    return if_active(*user);
}

store::Deed follow_roster(Store& store, const Platform& platform, const LinkedCourse& course,
                          const std::vector<Person>& people, Id actor) {
    std::map<std::string, store::Member> unseen;
    for (const store::Member& member : store.members()) {
        if (member.course == course.id() && !member.has_left) {
            unseen[member.identity.subject] = member;
        }
    }
    std::vector<Text> notes;
    bool has_new_members = false;
    const bool may_duplicate = has_account_to_join(store, platform);
    for (const Person& person : people) {
        const store::Member member{
            course.id(), {platform.issuer, person.subject}, person.role.value_or(Role::kStudent)};
        const auto earlier = unseen.extract(person.subject);
        std::optional<term::User> user = store.user_with_identity(member.identity);
        if (!user && member.role == Role::kStudent && may_duplicate &&
            person.joined_by(platform.join).empty()) {
            notes.push_back(say("lms.left_out", name_of(person)));
            continue;
        }
        if (!user) {
            const Admitted admitted = join_or_add(store, platform, course, person);
            notes.push_back(admitted.words);
            user = admitted.user;
        }
        if (!earlier || earlier.mapped().role != member.role) {
            has_new_members = true;
            user->sections.merge(sections_of(course));
            store.save_users({*user});
            change_membership(store, *user, member, actor, notes);
        }
        if (const Role here = store.user(user->id).value_or(*user).role;
            is_below(highest_role(store, user->id, course.id()).value_or(Role::kStudent), here) &&
            is_below(member.role, here)) {
            notes.push_back(say("lms.stays_staff", name_and_login(*user),
                                role_in_words(member.role), role_in_words(here)));
        }
    }
    for (auto& [subject, member] : unseen) {
        member.has_left = true;
        change_membership(store, store.user(member.user).value_or(term::User()), member, actor,
                          notes);
    }
    const bool has_changed = has_new_members || !unseen.empty() || !notes.empty();
    return {has_changed ? say("lms.log.roster", course.title, people.size()) : Text(), notes};
}

std::vector<Text> withdraw_staff(Store& store, const std::string& course, Id actor) {
    std::vector<Text> notes;
    for (store::Member member : store.members()) {
        if (member.course == course && member.role != Role::kStudent && !member.has_left) {
            member.has_left = true;
            change_membership(store, store.user(member.user).value_or(term::User()), member, actor,
                              notes);
        }
    }
    return notes;
}

}  // namespace judge::lms
