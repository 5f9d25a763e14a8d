// Comparing a class takes seconds, so its outcome is kept.

#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "grade/similar_view.hpp"
#include "problem/unpacked.hpp"
#include "store/drafts.hpp"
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

std::vector<grade::EarlierWork> add_uploaded_years(const RequestContext& context,
                                                   Revision& revision,
                                                   grade::Similarity& similarity,
                                                   std::vector<std::string>& left_out) {
    std::vector<grade::EarlierWork> works;
    for (const FormField& zip : context.uploads("earlier")) {
        const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
        const fs::path file = *scratch / "earlier.zip";
        write_file(file, zip.content());
        std::vector<grade::StudentWork> found;
        try {
            found = grade::works_in(file, revision.problem(), revision.engine().languages,
                                    context.encoding());
        } catch (const UserError&) {
            throw UserError(say("similar.no_zip", zip.file_name));  // its words have our path
        }
        std::ranges::move(
            grade::add_earlier_works(similarity, std::move(found), zip.file_name, left_out),
            std::back_inserter(works));
    }
    return works;
}

// An earlier year's work is in no table, so it is kept with the pairs that it is in.
Json kept_form(const Submission& work) {
    return {{"encoding", work.encoding}, {"files", store::files_json(work.files)}};
}

Submission work_of(const RequestContext& context, const Json& side) {
    if (!side.contains("work")) {
        return context.site.store.files(side.at("submission"));
    }
    return {store::files_from(side.at("work").at("files")), side.at("work").at("encoding")};
}

// Who it is, and when they sent it.
Json side_of_row(const RequestContext& context, const Json& side) {
    Json data{{"name", side.at("name")}};
    if (const std::optional<term::StoredSubmission> sent =
            side.contains("work") ? std::nullopt
                                  : context.site.store.submission(side.at("submission"))) {
        data["sent"] = {{"id", sent->id}, {"time", time_data(sent->time)}};
    }
    return data;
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
    std::vector<std::string> left_out;
    const std::vector<grade::EarlierWork> earlier =
        add_uploaded_years(context, *revision, similarity, left_out);
    std::ranges::transform(earlier, std::back_inserter(names), &grade::EarlierWork::name);
    const auto side = [&](const std::string& name, size_t work, size_t other) {
        Json kept{{"name", name}, {"lines", similarity.matched_lines(work, other)}};
        if (similarity.is_earlier(work)) {
            kept["submission"] = "e" + std::to_string(work - works.size());
            kept["work"] = kept_form(earlier[work - works.size()].submission);
        } else {
            kept["submission"] = works[work];
        }
        return kept;
    };
    Json found{{"time", time_data(time_now())},
               {"compared", works.size()},
               {"earlier", earlier.size()},
               {"left_out", left_out},
               {"pairs", Json::array()}};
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
    data.update({{"time", found.at("time")},
                 {"compared", context.words(grade::comparison_in_words(
                                  found.at("compared"), found.value("earlier", size_t{0})))}});
    const auto left_out = found.value("left_out", std::vector<std::string>());
    data["left_out"] =
        left_out.empty()
            ? ""
            : context.words(say("similar.left_out", fmt::to_string(fmt::join(left_out, ", "))));
    data["had_earlier"] = found.value("earlier", 0) != 0;
    const auto side = [&](const Json& kept) {
        return grade::ComparedWork{kept.at("name"), work_of(context, kept), kept.at("lines")};
    };
    for (const Json& pair : found.at("pairs")) {
        const std::string ids = replace_all(pair.at("first").at("submission").dump() + "-" +
                                                pair.at("second").at("submission").dump(),
                                            "\"", "");
        data["rows"].push_back(
            {{"pair", ids},
             {"likeness", context.words(grade::likeness(pair.at("share")))},
             {"sides",
              {side_of_row(context, pair.at("first")), side_of_row(context, pair.at("second"))}}});
        if (ids == context.query("pair")) {
            data["shown"] = grade::pair_fragment(side(pair.at("first")), side(pair.at("second")),
                                                 pair.at("share"), context.locale);
        }
    }
    return staff_page(context, context.revision()->problem(), "similar", std::move(data));
}

}  // namespace judge::web::handlers
