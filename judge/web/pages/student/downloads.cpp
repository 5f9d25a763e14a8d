#include "web/pages/student/downloads.hpp"

#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "engine/score.hpp"
#include "engine/secret_files.hpp"
#include "exchange/scaffold/supplies.hpp"
#include "problem/unpacked.hpp"
#include "web/handlers.hpp"
#include "web/own_input.hpp"

namespace judge::web {
namespace {

// The zip is made for each request, and held in memory.
constexpr Bytes kLargestDownload = 32 * kMiB;

// An assignment may withhold any test but the samples, so all the others count as hidden.
Problem without_other_tests_files(Problem problem) {
    for (problem::Group& group : problem.groups) {
        group.hidden = group.name != problem::kSampleGroup;
    }
    for (const std::string& name : engine::files_for_hidden_tests(problem)) {
        problem.files.erase(name);
    }
    return problem;
}

std::map<std::string, Blob> files_to_download(Revision& revision) {
    std::map<std::string, Blob> files;
    if (revision.problem().library.empty() && !takes_files(revision.problem())) {
        return files;
    }
    const Problem problem = without_other_tests_files(revision.problem());
    const Languages& languages = revision.engine().languages;
    for (const Language& language : languages.all()) {
        if (engine::takes_language(problem, language, languages)) {
            for (const auto& [name, content] :
                 exchange::supplies_for(problem, language, languages)) {
                files.emplace(name, content);
            }
        }
    }
    return files;
}

}  // namespace

Json downloads_data(Revision& revision) try {
    Json data;
    for (const auto& [name, content] : files_to_download(revision)) {
        data["names"].push_back(name);
    }
    return data;
} catch (const Error&) {
    return nullptr;  // judging reports a file that cannot be read, and the page must still open
}

HttpResponse handlers::problem_files(RequestContext& context) {
    const std::shared_ptr<Revision> revision = context.revision();
    const std::string name = revision->problem().id + "-files.zip";
    const std::shared_ptr<const fs::path> scratch = judge::problem::make_scratch_folder();
    ZipWriter zip(*scratch / "zip");
    Bytes size = 0;
    for (const auto& [path, content] : files_to_download(*revision)) {
        size += content.size();
        if (size > kLargestDownload) {
            throw UserError(say("site.files.too_big", format_size(kLargestDownload)));
        }
        zip.add(path, content);
    }
    zip.publish();
    return download(name, "application/zip", open_file(*scratch / "zip", kGiB).text());
}

}  // namespace judge::web
