#pragma once

// From a platform's people to the judge's accounts. An identity is joined to an existing account
// only by the platform's rule, and only if both are a student's.

#include "lms/sign_in.hpp"
#include "store/change.hpp"

namespace judge::lms {

// For a launch from an approved course. It adds a new student, and changes nobody's role. Each
// refusal is a UserError.
term::User admit(Store& store, const Platform& platform, const LinkedCourse& course,
                 const Person& person);
// For single sign-on, which admits only students who have an account.
term::User admit_from_roster(Store& store, const Platform& provider, const Person& person);

// Makes the accounts follow the course's members. That of `actor` keeps its role.
store::Deed follow_roster(Store& store, const Platform& platform, const LinkedCourse& course,
                          const std::vector<Person>& people, Id actor);

// Before a course is disconnected: the roles that it gave go with it. Returns what changed.
std::vector<Text> withdraw_staff(Store& store, const std::string& course, Id actor);

}  // namespace judge::lms
