#pragma once

// LTI's services for one course: its members, its gradebook's columns, and scores.

#include "lms/sign_in.hpp"
#include "net/client.hpp"

namespace judge::lms {

// Each follows spec("").
constexpr std::string_view kMembersScope = "lti-nrps/scope/contextmembership.readonly";
constexpr std::string_view kItemsScope = "lti-ags/scope/lineitem.readonly";
constexpr std::string_view kScoreScope = "lti-ags/scope/score";

// Every failure is a PlatformFault.
class Services {
public:
    // The course and its platform must be approved.
    Services(Store& store, const std::string& course);

    const Platform& platform() const { return platform_; }
    const LinkedCourse& course() const { return course_; }

    // Those who are active in it, and have a role.
    std::vector<Person> members();
    // Those that are not the judge's have no subject.
    std::vector<store::LineItem> line_items();
    void post_score(const std::string& item_url, const Json& score);

private:
    std::string access_token(std::string_view scope, bool is_renewed);
    net::Reply call_with_token(std::string_view scope, net::Request request);
    void each_page(std::string_view scope, std::string url, const std::string& type,
                   const std::function<void(const Json&)>& read);

    Store& store_;
    LinkedCourse course_;
    Platform platform_;
};

// Staff have asked for another try, so no platform is left in peace any longer.
void end_pauses(Store& store);

}  // namespace judge::lms
