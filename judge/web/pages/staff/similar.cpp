// Comparing a class takes seconds, so its outcome is kept.

#include "grade/similar_view.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::handlers {
namespace {

constexpr size_t kPairsKept = 50;

std::string comparison_key(const Visit& visit) {
    return "passing/similar/" + visit.problem_id();
}

Json kept_comparison(const Visit& visit) {
    const std::optional<std::string> packed = visit.site.store.get(comparison_key(visit));
    return packed ? unpack_json(*packed) : Json();
}

}  // namespace

HttpResponse compare_class(Visit& visit) {
    const std::shared_ptr<Revision> revision = visit.revision();
    const Problem& problem = revision->problem();
    const ClassMarks marks(visit, problem.id);
    Similarity similarity(revision->engine().languages, given_code(problem));
    std::vector<std::pair<Id, std::string>> works;
    for (const User& student : students_of(visit)) {
        const Mark& mark = marks.of(student, problem.id);
        if (const Id submission = mark.submission != 0 ? mark.submission : mark.too_late) {
            similarity.add(visit.site.store.files(submission).files);
            works.emplace_back(submission, name_and_login(student));
        }
    }
    const auto side = [&](size_t work, size_t other) {
        return Json{{"submission", works[work].first},
                    {"name", works[work].second},
                    {"lines", similarity.matched_lines(work, other)}};
    };
    Json found{
        {"time", time_data(time_now())}, {"compared", works.size()}, {"pairs", Json::array()}};
    for (const auto& [first, second, share] : similarity.closest_pairs(kPairsKept)) {
        found["pairs"].push_back(
            {{"share", share}, {"first", side(first, second)}, {"second", side(second, first)}});
    }
    visit.site.store.put(comparison_key(visit), pack_json(found));
    return redirect_to("/class/" + problem.id + "/similar");
}

HttpResponse similar(Visit& visit) {
    const Json found = kept_comparison(visit);
    Json data{{"wide", true}};
    if (found.is_null()) {
        return staff_page(visit, visit.revision()->problem(), "similar", data);
    }
    data.update(
        {{"time", found.at("time")},
         {"compared", visit.words(say("similar.compared", found.at("compared").get<size_t>()))}});
    const auto side = [&](const Json& kept) {
        return ComparedWork{kept.at("name"), visit.site.store.files(kept.at("submission")),
                            kept.at("lines")};
    };
    for (const Json& pair : found.at("pairs")) {
        const std::string ids = pair.at("first").at("submission").dump() + "-" +
                                pair.at("second").at("submission").dump();
        data["rows"].push_back({{"pair", ids},
                                {"percent", percent_of(pair.at("share"))},
                                {"first", pair.at("first").at("name")},
                                {"second", pair.at("second").at("name")}});
        if (ids == visit.query("pair")) {
            data["shown"] = pair_fragment(side(pair.at("first")), side(pair.at("second")),
                                          pair.at("share"), visit.locale);
        }
    }
    return staff_page(visit, visit.revision()->problem(), "similar", std::move(data));
}

}  // namespace judge::handlers
