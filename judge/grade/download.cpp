#include "grade/download.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

constexpr size_t kFilesNamedInNote = 5;

struct OwnedFile {
    const HandedFile* file;
    TopName top;
    std::string name;  // as the student gave it, without folders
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

// The folders round the whole class: "" or, say, "week3/submissions/". A folder with one source
// in it is a student's.
std::string find_wrapper(const std::vector<HandedFile>& files) {
    for (std::string wrapper;;) {
        std::set<std::string> tops;
        size_t sources = 0;
        bool has_download_names = false;
        for (const HandedFile& file : files) {
            if (file.kind == HandedFile::Kind::kClutter || !file.path.starts_with(wrapper)) {
                continue;
            }
            const std::string_view rest = below(file.path, wrapper);
            if (contains(rest, "/")) {
                tops.insert(first_name_in(rest));
                has_download_names |= std::ranges::any_of(fs::path(rest), is_download_name);
                sources += file.kind == HandedFile::Kind::kSource ? 1 : 0;
            } else if (file.kind == HandedFile::Kind::kSource && file.fault.empty()) {
                return wrapper;
            }
        }
        if (tops.size() != 1 || is_download_name(*tops.begin()) ||
            (sources <= 1 && !has_download_names)) {
            return wrapper;
        }
        wrapper += *tops.begin() + "/";
    }
}

bool is_nobodys(const HandedFile& file, const std::string& wrapper) {
    return file.kind == HandedFile::Kind::kClutter || wrapper.starts_with(file.path + "/");
}

// A plain folder may have a few names that happen to look like Canvas's.
Layout find_layout(const std::vector<HandedFile>& files, const std::string& wrapper) {
    std::set<std::string> tops;
    for (const HandedFile& file : files) {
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

OwnedFile find_owner(const HandedFile& file, const std::string& wrapper, Layout layout) {
    const std::string_view rest = below(file.path, wrapper);
    const std::string first = first_name_in(rest);
    std::optional<TopName> top = layout == Layout::kCanvas   ? parse_canvas_name(first)
                                 : layout == Layout::kMoodle ? parse_moodle_name(first)
                                                             : std::nullopt;
    const bool is_nested = contains(rest, "/");
    if (!top) {
        const bool is_folder = (is_nested || file.kind == HandedFile::Kind::kFolder) &&
                               !to_lower(first).ends_with(".zip");
        const std::string name = is_folder ? first : fs::path(first).stem().string();
        top = {.student = {Layout::kPlain, name, name}};
    }
    const bool has_own_name = !is_nested && !top->file_name.empty();
    return {&file, *top, has_own_name ? top->file_name : fs::path(rest).filename().string()};
}

std::string list_of_names(const OwnedFiles& files) {
    std::string names;
    for (size_t i = 0; i < std::min(files.size(), kFilesNamedInNote); ++i) {
        names += (i == 0 ? "" : ", ") + files[i].name;
    }
    return files.size() > kFilesNamedInNote ? names + ", …" : names;
}

bool is_replaced_by(const OwnedFile& older, const OwnedFile& newer) {
    return natural_less(older.top.upload, newer.top.upload) &&
           without_resubmission_number(older.top.file_name) ==
               without_resubmission_number(newer.top.file_name);
}

// Leaves out uploads that were handed in again, and copies.
OwnedFiles distinct_sources(const OwnedFiles& files) {
    OwnedFiles sources;
    for (const OwnedFile& owned : files) {
        const auto replaces = [&](const OwnedFile& other) { return is_replaced_by(owned, other); };
        const auto is_same = [&](const OwnedFile& other) {
            return owned.file->fault.empty() && other.file->fault.empty() &&
                   owned.file->text == other.file->text;
        };
        if (owned.file->kind == HandedFile::Kind::kSource &&
            std::ranges::none_of(files, replaces) && std::ranges::none_of(sources, is_same)) {
            sources.push_back(owned);
        }
    }
    return sources;
}

Text why_no_source(OwnedFiles files) {
    if (std::ranges::any_of(files,
                            [](const OwnedFile& owned) { return owned.top.is_online_text; })) {
        return say("intake.online_text");
    }
    std::erase_if(files,
                  [](const auto& owned) { return owned.file->kind == HandedFile::Kind::kFolder; });
    return files.empty() ? say("intake.no_files") : say("intake.no_source", list_of_names(files));
}

// These two throw a UserError that says why there is nothing to judge.
OwnedFile choose_source(const OwnedFiles& files, const std::string& problem) {
    const OwnedFiles sources = distinct_sources(files);
    if (sources.empty()) {
        throw UserError(why_no_source(files));
    }
    OwnedFiles chosen = sources;
    if (sources.size() > 1) {
        std::erase_if(chosen, [&](const OwnedFile& owned) {
            const fs::path name = without_resubmission_number(owned.name);
            return folded_name(name.stem().string()) != folded_name(problem);
        });
    }
    if (chosen.size() != 1) {
        throw UserError(say("intake.ambiguous", list_of_names(sources)));
    }
    return chosen.front();
}

Source read_chosen(const OwnedFile& chosen, const OwnedFiles& files, const Languages& languages) {
    if (!chosen.file->fault.empty()) {
        throw UserError(chosen.file->fault);
    }
    // Built alone, it would earn a compile error that its author never saw.
    for (const OwnedFile& other : files) {
        const std::string header = without_resubmission_number(other.name);
        if ((header.ends_with(".h") || header.ends_with(".hpp")) &&
            contains(chosen.file->text, header + "\"")) {
            throw UserError(say("intake.own_header", chosen.name, other.name));
        }
    }
    return source_from_bytes(chosen.name, chosen.file->text, languages);
}

void add_submission(Download& download, const OwnedFiles& files, const Languages& languages,
                    const std::string& problem) {
    for (const OwnedFile& owned : files) {
        download.receipts[owned.receipt].submission = download.submissions.size();
    }
    StudentWork& submission = download.submissions.emplace_back(
        StudentWork{.student = files.front().top.student, .late = files.front().top.late});
    try {
        const OwnedFile chosen = choose_source(files, problem);
        submission.late = chosen.top.late;
        submission.source = read_chosen(chosen, files, languages);
        submission.path = chosen.file->path;
        download.receipts[chosen.receipt].use = Receipt::Use::kJudged;
        OwnedFiles others = files;
        std::erase_if(others, [&](const OwnedFile& other) {
            return other.file == chosen.file || other.file->kind != HandedFile::Kind::kSource;
        });
        if (!others.empty()) {
            submission.note = say("intake.chosen", chosen.name, list_of_names(others));
        }
    } catch (const UserError& error) {
        submission.note = error.text();
    }
}

}  // namespace

Download sort_download(const std::vector<HandedFile>& files, const Languages& languages,
                       const std::string& problem, std::optional<Layout> layout) {
    const std::string wrapper = find_wrapper(files);
    Download download{.layout = layout ? *layout : find_layout(files, wrapper)};
    std::map<std::pair<std::string, std::string>, size_t> places;
    std::vector<OwnedFiles> students;
    for (const HandedFile& file : files) {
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
        add_submission(download, own, languages, problem);
    }
    return download;
}

}  // namespace judge
