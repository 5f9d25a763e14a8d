// Inputs and answers with no settings. Where there are any, the marks are not ours to choose.

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/readers.hpp"
#include "intake/file_names.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/unpacked.hpp"

namespace judge::exchange {
namespace {

struct ForeignFile {
    const char* name;
    const char* system;
};

// Each marks the folder of one problem.
constexpr ForeignFile kForeignFiles[] = {
    {"task.yaml", "CMS"},     {"task.yaml.orig", "CMS"}, {"subtasks.json", "TPS"},
    {"init.yml", "DMOJ"},     {"problem.conf", "UOJ"},   {"data.yml", "SYZOJ"},
    {".cs50.yml", "check50"},
};

const ForeignFile* foreign_file_in(const fs::path& folder) {
    const auto* found = std::ranges::find_if(kForeignFiles, [&](const ForeignFile& file) {
        std::error_code unreadable;
        return fs::is_regular_file(folder / file.name, unreadable);
    });
    return found == std::end(kForeignFiles) ? nullptr : found;
}

// By its name, any system's settings or a program that takes part in judging.
bool may_decide_marks(const fs::path& file) {
    const auto is_among = [](const fs::path& word, std::string_view words) {
        return contains(words, " " + to_lower(word.string()) + " ");
    };
    return is_among(file.extension(),
                    " .yaml .yml .json .xml .toml .ini .conf .cfg .config .properties .cdf .name "
                    ".args .arg .argv .cmd .params .rc .ret .status .err .timeout ") ||
           is_among(file.stem(),
                    " checker check chk spj tpj upj correttore interactor manager grader prepend "
                    "append config score scores points weights subtask subtasks mapping ") ||
           is_among(file.filename(), " gen cases.gen info testlib.h ");
}

// HUSTOJ's way to weigh a test: "big[30].in".
bool has_mark_in_name(const fs::path& file) {
    const std::string name = file.filename();
    const size_t bracket = name.find('[');
    return bracket != std::string::npos && is_digit(name[bracket + 1]);
}

// Such as DMOJ's init.yml, which lies beside the zip that holds the tests.
void refuse_settings_above(const fs::path& given, const problem::TestPair& first) {
    const fs::path place = fs::canonical(given);
    const bool is_folder = fs::is_directory(place);
    for (const char* name :
         {"init.yml", "config.yaml", "config.yml", "config.json", "problem.xml"}) {
        const fs::path file = place.parent_path() / name;
        std::error_code unreadable;
        if (!fs::is_regular_file(file, unreadable)) {
            continue;
        }
        const std::string text = open_file(file, problem::kMaxTestFileSize).text(kMiB);
        if (contains(text, place.filename().string() + (is_folder ? "/" : "")) ||
            contains(text, fs::path(first.answer).filename().string())) {
            throw UserError(say("import.settings_above", file.string()));
        }
    }
}

}  // namespace

bool is_called_secret(const fs::path& test) {
    const std::string path = to_lower(test.string());
    return contains(path, "secret") || contains(path, "hidden") || contains(path, "private");
}

bool is_foreign_folder(const fs::path& path) {
    return foreign_file_in(path) != nullptr;
}

Problems read_foreign_folder(const ImportJob& job) {
    const ForeignFile& file = *foreign_file_in(job.path);
    throw UserError(say("import.foreign", file.name, file.system));
}

Problems read_plain_tests(const ImportJob& job) {
    problem::PairedFiles paired = problem::pair_test_files(problem::Unpacked(job.path).files());
    std::vector<std::string> settings;
    std::ranges::copy_if(paired.left, std::back_inserter(settings), may_decide_marks);
    std::erase_if(paired.pairs, [&](const problem::TestPair& pair) {
        if (has_mark_in_name(pair.input)) {
            settings.push_back(pair.input);
        }
        if (pair.answer.empty()) {
            paired.left.push_back(pair.input);
        }
        return pair.answer.empty();
    });
    if (!settings.empty()) {
        throw UserError(say("import.not_plain_tests", intake::list_of_names(settings)));
    }
    if (paired.pairs.empty()) {
        throw UserError(say("import.no_tests"));
    }
    refuse_settings_above(job.given, paired.pairs.front());
    Problem problem = job.new_problem("");
    problem.checker_args = {"lines"};
    const auto is_secret = [&](const problem::TestPair& pair) {
        return is_called_secret(fs::path(job.stem) / pair.input);
    };
    for (const bool hidden : {false, true}) {
        const auto count = static_cast<double>(std::ranges::count(paired.pairs, hidden, is_secret));
        const problem::Group group{.name = hidden ? "secret" : "main",
                                   .points = 100 * count / static_cast<double>(paired.pairs.size()),
                                   .hidden = hidden,
                                   .scores_each = true};
        for (const problem::TestPair& pair : paired.pairs) {
            if (is_secret(pair) == hidden) {
                add_imported_test(problem, group, pair.name, job.path / pair.input,
                                  job.path / pair.answer);
            }
        }
    }
    if (!paired.left.empty()) {
        problem.skipped.push_back(say("import.files_left", intake::list_of_names(paired.left)));
    }
    if (!problem.groups.front().hidden) {
        problem.skipped.push_back(say("import.visible_tests"));
    }
    problem.skipped.push_back(say("import.default_limits"));
    return {problem};
}

}  // namespace judge::exchange
