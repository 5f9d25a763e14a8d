#pragma once

// LTI's two messages: opening a link, and picking what a link opens.

#include "lms/sign_in.hpp"

namespace judge::lms {

struct Launch {
    LinkedCourse course;  // as the message describes it
    Person person;
    std::string subject;     // an assignment or a problem, as an extension names it; may be empty
    std::string item_url;    // of its column in the gradebook
    std::string return_url;  // only if an instructor is picking
    Json picking;            // the platform's settings for that
    bool is_moodle = false;
};

// From claims that are checked. A UserError if it is no message of LTI 1.3, or of another
// deployment.
Launch launch_in(const Platform& platform, const Json& claims);
// The course as it was approved. Else it is put before the instructors, and a UserError says so.
LinkedCourse approved_course(Store& store, const Platform& platform, const Launch& launch);

// The highest of those that the course itself gives. Absent for one who only observes.
std::optional<term::Role> role_among(const std::vector<std::string>& roles);

// What marks a column of the gradebook as the judge's, and the reverse; empty if it is not.
std::string tag_of(const std::string& subject);
std::string subject_in_tag(const std::string& tag);

struct Choice {
    std::string subject;
    std::string title;
    double max_score = 0;
};
// The signed answer that makes the LMS add a link to it.
std::string answer_with(const Choice& choice, const Platform& platform, const Launch& launch,
                        const Json& key, const std::string& public_url);

}  // namespace judge::lms
