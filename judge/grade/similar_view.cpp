#include "grade/similar_view.hpp"

#include <cmath>

#include "report/excerpt.hpp"
#include "report/html/html.hpp"

namespace judge::grade {
namespace {

constexpr size_t kMostComparedLines = 2000;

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

int percent_of(double share) {
    return static_cast<int>(std::lround(100 * share));
}

std::string pair_fragment(const ComparedWork& first, const ComparedWork& second, double share,
                          Locale locale) {
    return report::render_template(
        "pair",
        {{"heading", say("similar.pair", first.name, second.name, percent_of(share)).in(locale)},
         {"sides", {side_data(first, locale), side_data(second, locale)}}},
        locale);
}

}  // namespace judge::grade
