// Comparing a class takes seconds, so its outcome is kept.

#include "grade/similar_view.hpp"
#include "web/handlers.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kPairsKept = 50;

std::string comparison_key(const RequestContext& context) {
    return "passing/similar/" + context.problem_id();
}

Json kept_comparison(const RequestContext& context) {
    const std::optional<std::string> packed = context.site.store.get(comparison_key(context));
    return packed ? unpack_json(*packed) : Json();
}

}  // namespace

HttpResponse compare_class(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const Problem& problem = revision->problem();
    const ClassMarks marks(context, problem.id);
    grade::Similarity similarity(revision->engine().languages, grade::given_code(problem));
    std::vector<Id> works;
    std::vector<std::string> names;
    for (const term::User& student : students_of(context)) {
        const term::Mark& mark = marks.of(student, problem.id);
        if (const Id submission = mark.submission != 0 ? mark.submission : mark.too_late) {
            similarity.add(context.site.store.files(submission).files);
            works.push_back(submission);
            names.push_back(name_and_login(student));
        }
    }
    const auto side = [&](const std::string& name, size_t work, size_t other) {
        return Json{{"submission", works[work]},
                    {"name", name},
                    {"lines", similarity.matched_lines(work, other)}};
    };
    Json found{
        {"time", time_data(time_now())}, {"compared", works.size()}, {"pairs", Json::array()}};
    for (const grade::Similarity::Pair& pair : similarity.closest_pairs(kPairsKept)) {
        const auto [first, second] = grade::names_in_pair(similarity, pair, names);
        found["pairs"].push_back({{"share", pair.share},
                                  {"first", side(first, pair.first, pair.second)},
                                  {"second", side(second, pair.second, pair.first)}});
    }
    context.site.store.put(comparison_key(context), pack_json(found));
    return redirect_to("/class/" + problem.id + "/similar");
}

HttpResponse similar(RequestContext& context) {
    const Json found = kept_comparison(context);
    Json data{{"wide", true}};
    if (found.is_null()) {
        return staff_page(context, context.revision()->problem(), "similar", data);
    }
    data.update(
        {{"time", found.at("time")},
         {"compared", context.words(say("similar.compared", found.at("compared").get<size_t>()))}});
    const auto side = [&](const Json& kept) {
        return grade::ComparedWork{kept.at("name"), context.site.store.files(kept.at("submission")),
                                   kept.at("lines")};
    };
    for (const Json& pair : found.at("pairs")) {
        const std::string ids = pair.at("first").at("submission").dump() + "-" +
                                pair.at("second").at("submission").dump();
        data["rows"].push_back({{"pair", ids},
                                {"likeness", context.words(grade::likeness(pair.at("share")))},
                                {"first", pair.at("first").at("name")},
                                {"second", pair.at("second").at("name")}});
        if (ids == context.query("pair")) {
            data["shown"] = grade::pair_fragment(side(pair.at("first")), side(pair.at("second")),
                                                 pair.at("share"), context.locale);
        }
    }
    return staff_page(context, context.revision()->problem(), "similar", std::move(data));
}

}  // namespace judge::web::handlers
