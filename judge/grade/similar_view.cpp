#include "grade/similar_view.hpp"

#include <cmath>

#include "problem/driven.hpp"
#include "report/excerpt.hpp"
#include "report/html/html.hpp"

namespace judge::grade {
namespace {

constexpr size_t kMostComparedLines = 2000;

// Only identical works are 100% alike.
long percent_of(double share) {
    return std::min(99L, std::lround(100 * share));
}

Json side_data(const ComparedWork& work, Locale locale) {
    Json data{{"name", work.name}};
    size_t place = 0;
    for (const intake::ShownFile& file : intake::shown_files(work.submission)) {
        report::Excerpt excerpt = report::source_excerpt(file.text, 0, kMostComparedLines);
        for (report::Excerpt::Line& line : excerpt.lines) {
            line.marked = place < work.lines.size() && work.lines[place].contains(line.number);
        }
        data["files"].push_back(
            {{"file_name", file.name}, {"listing", report::listing_data(excerpt, locale)}});
        ++place;
    }
    return data;
}

}  // namespace

std::vector<intake::SubmittedFile> given_code(const Problem& problem) {
    std::vector<intake::SubmittedFile> files;
    for (const std::vector<fs::path>* paths : {&problem.starters, &problem.driver_files}) {
        for (const fs::path& path : *paths) {
            if (fs::is_regular_file(path)) {
                files.push_back(
                    {path.filename(), open_file(path, compile::kMaxProgramFileSize).text()});
            }
        }
    }
    return files;
}

std::vector<StudentWork> works_in(const fs::path& download, const Problem& problem,
                                  const Languages& languages, const std::string& encoding) {
    const intake::IntakeOptions options =
        problem::intake_options(problem, {.encoding = encoding, .download_encoding = encoding});
    return sort_download(intake::list_download(download, languages, options.listing), languages,
                         options)
        .submissions;
}

std::vector<EarlierWork> add_earlier_works(Similarity& similarity, std::vector<StudentWork> works,
                                           const std::string& source,
                                           std::vector<std::string>& left_out) {
    std::vector<EarlierWork> added;
    similarity.start_earlier_works();
    for (StudentWork& work : works) {
        std::string name = label_of(work.student) + " (" + source + ")";
        if (work.submission) {
            similarity.add(work.submission->files);
            added.push_back({std::move(name), std::move(*work.submission)});
        } else {
            left_out.push_back(std::move(name));
        }
    }
    if (added.empty()) {
        throw UserError(say("class.nobody", source));
    }
    return added;
}

Text comparison_in_words(size_t works, size_t earlier_works) {
    const Text words = say("similar.compared", works);
    return earlier_works == 0 ? words
                              : words + " " + say("similar.compared_earlier", earlier_works);
}

Text likeness(double share) {
    return share == 1 ? say("similar.identical") : Text(percent_of(share)) + "%";
}

std::array<std::string, 2> names_in_pair(const Similarity& similarity, const Similarity::Pair& pair,
                                         const std::vector<std::string>& names) {
    const auto listed = [&](std::span<const size_t> works) {
        std::string all;
        for (const size_t work : works) {
            all.append(all.empty() ? "" : "; ").append(names[work]);
        }
        return all;
    };
    const std::span<const size_t> second = similarity.identical_to(pair.second);
    return {pair.is_identical() ? names[pair.first] : listed(similarity.identical_to(pair.first)),
            listed(second.subspan(pair.is_identical() ? 1 : 0))};
}

std::string pair_fragment(const ComparedWork& first, const ComparedWork& second, double share,
                          Locale locale) {
    return report::render_template(
        "pair",
        {{"heading", say(share == 1 ? "similar.identical_pair" : "similar.pair", first.name,
                         second.name, percent_of(share))
                         .in(locale)},
         {"sides", {side_data(first, locale), side_data(second, locale)}}},
        locale);
}

}  // namespace judge::grade
