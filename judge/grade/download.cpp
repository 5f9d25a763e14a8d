#include "grade/download.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "grade/canvas_names.hpp"

namespace judge::grade {
namespace {

struct OwnedFile {
    const intake::FoundFile* file;
    TopName top;
    std::string below_top;  // "/src/bfs.cpp"; empty for the top itself
    size_t receipt = 0;
};
using OwnedFiles = std::vector<OwnedFile>;

std::string_view below(std::string_view path, const std::string& wrapper) {
    return path.starts_with(wrapper) ? path.substr(wrapper.size()) : path;
}

std::string first_name_in(std::string_view path) {
    return std::string(path.substr(0, path.find('/')));
}

bool is_download_name(const std::string& name) {
    return parse_moodle_name(name) || parse_canvas_name(name);
}

// Then the files are one student's, and not those of a class.
bool is_one_program(const intake::FoundFiles& files, size_t sources,
                    const Languages& languages) try {
    constexpr size_t kMostSources = 50;
    if (sources <= 1 || sources > kMostSources) {
        return sources <= 1;
    }
    return intake::source_of(intake::take_in(files, languages, {}).submission, languages)
               .units.size() == sources;
} catch (const UserError&) {
    return false;
}

// The folders round the whole class: "" or, say, "week3/submissions/".
std::string find_wrapper(const intake::FoundFiles& files, const Languages& languages) {
    for (std::string wrapper;;) {
        std::set<std::string> tops;
        size_t sources = 0;
        bool has_download_names = false;
        for (const intake::FoundFile& file : files) {
            if (file.kind == intake::FoundFile::Kind::kClutter || !file.path.starts_with(wrapper)) {
                continue;
            }
            const std::string_view rest = below(file.path, wrapper);
            if (contains(rest, "/")) {
                tops.insert(first_name_in(rest));
                has_download_names |= std::ranges::any_of(fs::path(rest), is_download_name);
                sources += file.kind == intake::FoundFile::Kind::kSource ? 1 : 0;
            } else if (file.kind == intake::FoundFile::Kind::kSource && file.fault.empty()) {
                return wrapper;
            }
        }
        if (tops.size() != 1 || is_download_name(*tops.begin()) ||
            (!has_download_names && is_one_program(files, sources, languages))) {
            return wrapper;
        }
        wrapper += *tops.begin() + "/";
    }
}

bool is_nobodys(const intake::FoundFile& file, const std::string& wrapper) {
    return file.kind == intake::FoundFile::Kind::kClutter || wrapper.starts_with(file.path + "/");
}

// A plain folder may have a few names that happen to look like Canvas's.
Layout find_layout(const intake::FoundFiles& files, const std::string& wrapper) {
    std::set<std::string> tops;
    for (const intake::FoundFile& file : files) {
        if (!is_nobodys(file, wrapper) && file.path.starts_with(wrapper)) {
            tops.insert(first_name_in(below(file.path, wrapper)));
        }
    }
    const auto count = [&](auto parse) {
        return static_cast<size_t>(std::ranges::count_if(
            tops, [&](const std::string& name) { return parse(name).has_value(); }));
    };
    return count(parse_moodle_name) > 0                 ? Layout::kMoodle
           : 2 * count(parse_canvas_name) > tops.size() ? Layout::kCanvas
                                                        : Layout::kPlain;
}

OwnedFile find_owner(const intake::FoundFile& file, const std::string& wrapper, Layout layout) {
    const std::string_view rest = below(file.path, wrapper);
    const std::string first = first_name_in(rest);
    std::optional<TopName> top = layout == Layout::kCanvas   ? parse_canvas_name(first)
                                 : layout == Layout::kMoodle ? parse_moodle_name(first)
                                                             : std::nullopt;
    const bool is_folder = (contains(rest, "/") || file.kind == intake::FoundFile::Kind::kFolder) &&
                           !intake::is_zip_name(first);
    if (!top) {
        const std::string name = is_folder ? first : fs::path(first).stem().string();
        top = {.student = {Layout::kPlain, name, name}};
    }
    if (top->file_name.empty() && !is_folder) {
        top->file_name = first;
    }
    return {&file, *top, std::string(rest.substr(first.size()))};
}

// The files as their owner would hand them in by any other way, each with where it came from.
std::pair<intake::FoundFiles, std::map<std::string, const OwnedFile*>> as_handed_in(
    const OwnedFiles& own, const std::string& problem) {
    UploadNames uploads;
    std::vector<const intake::FoundFile*> all;
    for (const OwnedFile& owned : own) {
        all.push_back(owned.file);
        if (!owned.top.upload.empty()) {
            uploads[owned.top.upload] = owned.top.file_name;
        }
    }
    const UploadNames meant = names_as_meant(uploads, all, problem);
    intake::FoundFiles files;
    std::map<std::string, const OwnedFile*> origins;
    for (const OwnedFile& owned : own) {
        const TopName& top = owned.top;
        if (top.is_online_text || (!top.upload.empty() && !meant.contains(top.upload))) {
            continue;
        }
        std::string path =
            (top.upload.empty() ? top.file_name : meant.at(top.upload)) + owned.below_top;
        path.erase(0, path.starts_with('/') ? 1 : 0);
        files.push_back(*owned.file);
        files.back().path = path;
        origins[path] = &owned;
    }
    return {std::move(files), std::move(origins)};
}

void add_student(Download& download, const OwnedFiles& own, const Languages& languages,
                 const intake::IntakeOptions& options) {
    for (const OwnedFile& owned : own) {
        download.receipts[owned.receipt].submission = download.submissions.size();
    }
    StudentWork& work = download.submissions.emplace_back(
        StudentWork{.student = own.front().top.student, .late = own.front().top.late});
    const auto [files, origins] = as_handed_in(own, options.problem);
    try {
        intake::Intake intake = intake::take_in(files, languages, options);
        for (const std::string& path : intake.paths) {
            download.receipts[origins.at(path)->receipt].use = Receipt::Use::kJudged;
        }
        const OwnedFile& main = *origins.at(intake.paths.front());
        work = {work.student, main.top.late, intake.submission, main.file->path, intake.note()};
    } catch (const UserError& error) {
        const bool has_only_text = std::ranges::count(files, intake::FoundFile::Kind::kSource,
                                                      &intake::FoundFile::kind) == 0 &&
                                   std::ranges::any_of(own, [](const OwnedFile& owned) {
                                       return owned.top.is_online_text;
                                   });
        work.note = has_only_text ? say("intake.online_text") : error.text();
    }
}

}  // namespace

Download sort_download(const intake::FoundFiles& files, const Languages& languages,
                       const intake::IntakeOptions& options, std::optional<Layout> layout) {
    const std::string wrapper = find_wrapper(files, languages);
    Download download{.layout = layout ? *layout : find_layout(files, wrapper)};
    std::map<std::pair<std::string, std::string>, size_t> places;
    std::vector<OwnedFiles> students;
    for (const intake::FoundFile& file : files) {
        if (is_nobodys(file, wrapper)) {
            download.receipts.push_back({file.path, Receipt::Use::kClutter});
            continue;
        }
        OwnedFile owned = find_owner(file, wrapper, download.layout);
        owned.receipt = download.receipts.size();
        download.receipts.push_back({file.path});
        const Student& student = owned.top.student;
        const auto [place, is_new] =
            places.try_emplace({student.name, student.id}, students.size());
        (is_new ? students.emplace_back() : students[place->second]).push_back(std::move(owned));
    }
    for (const OwnedFiles& own : students) {
        add_student(download, own, languages, options);
    }
    return download;
}

}  // namespace judge::grade
