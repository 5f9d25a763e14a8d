#include "cli/handed_in.hpp"

#include "base/zip_writer.hpp"
#include "intake/file_names.hpp"
#include "problem/driven.hpp"
#include "syntax/outline.hpp"

namespace judge::cli {
namespace {

// A file beside this one that it includes or imports; empty if there is none.
std::string neighbour_used_by(const fs::path& file, const Submission& alone,
                              const Language& language) {
    const syntax::Outline outline =
        syntax::outline_of(file, alone.files.front().bytes, syntax::family_of(language));
    std::vector<std::string> names;
    for (const syntax::Outline::Include& include : outline.includes) {
        names.push_back(include.is_quoted ? include.path : "");
    }
    for (const std::string& name : outline.mentions) {
        if (!language.is_native() && !outline.provides.contains(name)) {
            names.push_back(name + file.extension().string());
        }
    }
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
        std::error_code missing;
        return !name.empty() && fs::is_regular_file(file.parent_path() / name, missing);
    });
    return found == names.end() ? "" : *found;
}

bool is_several_files(const fs::path& path) {
    std::error_code missing;
    return fs::is_directory(path, missing) || intake::is_zip_name(path.native());
}

}  // namespace

Submission load_submission(Context& context, const Problem& problem, const fs::path& path) {
    context.keep_folder_secret(path);
    const Languages& languages = context.engine().languages;
    intake::Intake intake = intake::take_in(
        path, languages,
        problem::intake_options(problem, {.encoding = context.encoding(), .links_within = path}));
    Submission& submission = intake.submission;
    if (!intake.passed_over.empty()) {
        context.err().print(
            say("intake.choosing", submission.name(), intake::list_of_names(intake.passed_over)),
            report::Style::kDim);
    } else if (const std::string used =
                   is_several_files(path) || !problem.submit.empty()
                       ? ""
                       : neighbour_used_by(path, submission,
                                           compile::language_of(submission.name(), languages));
               !used.empty()) {
        context.err().print(say("intake.alone", submission.name(), used), report::Style::kWarning);
    }
    return std::move(submission);
}

intake::SubmittedFile pack_for_upload(const fs::path& path, const Languages& languages,
                                      const intake::ListingOptions& options) {
    if (!is_several_files(path)) {
        return {path.filename(), open_file(path, compile::kMaxSourceSize).text()};
    }
    const fs::path packed = fs::temp_directory_path() / ("judge-" + random_token() + ".zip");
    ZipWriter zip(packed);
    for (const intake::FoundFile& file : intake::list_work(path, languages, options)) {
        if (file.kind == intake::FoundFile::Kind::kSource && !file.fault.empty()) {
            throw UserError(file.fault);
        }
        if (file.kind == intake::FoundFile::Kind::kSource ||
            file.kind == intake::FoundFile::Kind::kOther) {
            // Of one that was not read, only the name can matter.
            zip.add_text(file.path, file.bytes.value_or(std::string(1, '\0')));
        }
    }
    zip.publish();
    const Blob content = open_file(packed, kGiB);
    fs::remove(packed);
    return {"solution.zip", content.text()};
}

}  // namespace judge::cli
