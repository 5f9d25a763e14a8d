#include "engine/lab/partial_build.hpp"

#include <re2/re2.h>

#include "base/strings.hpp"
#include "engine/lab/records.hpp"
#include "engine/lab/test_text.hpp"

namespace judge::engine {
namespace {

using problem::UnitTest;

constexpr const char* kTakenOutFile = "support/taken_out";
// A compiler tells of a template's error only once, so each test that uses it may take a round.
constexpr int kMostRoundsByTest = 24;

struct CompileError {
    std::string words;
    std::vector<std::pair<std::string, size_t>> places;  // its own, and those that led to it
};

// From GCC's messages or javac's.
std::vector<CompileError> errors_in(std::string_view diagnostics) {
    static const RE2 placed(
        R"((?:In file included from | +from )?([^ :][^:]*):(\d+)(?::\d+)?[:,] *(.*))", RE2::Latin1);
    std::vector<CompileError> errors;
    CompileError next;
    bool is_in_error = false;
    for (const std::string_view line : split_lines(diagnostics)) {
        std::string file;
        size_t number = 0;
        std::string words;
        if (!RE2::FullMatch(re2::StringPiece(line.data(), line.size()), placed, &file, &number,
                            &words)) {
            continue;
        }
        if (words.starts_with("note:")) {
            if (is_in_error && words.starts_with("note: in expansion of macro")) {
                errors.back().places.emplace_back(plain_path(file), number);
            }
            next = {};
            continue;
        }
        next.places.emplace_back(plain_path(file), number);
        is_in_error = words.starts_with("error:") || words.starts_with("fatal error:");
        if (is_in_error) {
            next.words = line.substr(line.starts_with(compile::kHere) ? compile::kHere.size() : 0);
            errors.push_back(std::exchange(next, {}));
        } else if (words.starts_with("warning:")) {
            next = {};
        }
    }
    return errors;
}

class Pruner {
public:
    Pruner(Source& source, const std::vector<UnitTest>& tests) : source_(source), tests_(tests) {}

    // False if no error has to do with a test that is still there.
    bool prune(const std::vector<CompileError>& errors, bool by_test) {
        const size_t before = taken_out_.size();
        for (const CompileError& error : errors) {
            if (const UnitTest* test = test_at(error); test != nullptr && by_test) {
                take_out(*test, error.words);
            }
        }
        // An error elsewhere may be no more than an echo of those.
        for (size_t i = 0; i < errors.size() && taken_out_.size() == before; ++i) {
            for (const auto& place : errors[i].places) {
                take_out_file(place.first, errors[i].words);
            }
        }
        return taken_out_.size() > before;
    }

    bool has_tests() const {
        return std::ranges::any_of(tests_, [&](const UnitTest& test) {
            return !test.is_skipped && !taken_out_.contains(test.key) &&
                   provided_file(source_, test.file) != nullptr;
        });
    }

    void record() {
        LabRecords records;
        for (const auto& [key, error] : taken_out_) {
            records.push_back({"test", {{"key", key}, {"error", error}}});
        }
        forget_tests_taken_out(source_);
        source_.headers.push_back(
            {.path = kTakenOutFile, .text = text_of_records(records), .is_provided = true});
    }

private:
    const UnitTest* test_at(const CompileError& error) const {
        for (const auto& [file, line] : error.places) {
            for (const UnitTest& test : tests_) {
                if (test.file == file && test.line <= line && line <= test.last_line) {
                    return &test;
                }
            }
        }
        return nullptr;
    }

    void take_out(const UnitTest& test, const std::string& error) {
        compile::SourceFile* file = provided_file(source_, test.file);
        if (file == nullptr || !taken_out_.emplace(test.key, error).second) {
            return;
        }
        file->text =
            without_lines(file->text, test.line, test.last_line, source_.language->is_native());
        for (const UnitTest& other : tests_) {
            if (share_a_line(test, other)) {
                take_out(other, error);
            }
        }
    }

    void take_out_file(const std::string& path, const std::string& error) {
        compile::SourceFile* file = provided_file(source_, path);
        for (const UnitTest& test : tests_) {
            if (test.file == path && file != nullptr && !file->text.empty()) {
                taken_out_.emplace(test.key, error);
                taken_out_.emplace("file " + path, error);  // it counts, even if its tests are out
            }
        }
        if (taken_out_.contains("file " + path) && file != nullptr) {
            file->text.clear();
        }
    }

    Source& source_;
    const std::vector<UnitTest>& tests_;
    std::map<std::string, std::string> taken_out_;
};

}  // namespace

compile::Build build_what_compiles(compile::Compiler& compiler, Source whole,
                                   const std::vector<UnitTest>& tests) {
    compile::Build first = compiler.build(whole);
    Pruner pruner(whole, tests);
    std::string diagnostics = first.diagnostics;
    for (int round = 0; !first.program && first.limit.empty(); ++round) {
        if (!pruner.prune(errors_in(diagnostics), round < kMostRoundsByTest) ||
            !pruner.has_tests()) {
            break;
        }
        pruner.record();
        compile::Build next = compiler.build(whole);
        first.program = std::move(next.program);
        diagnostics = std::move(next.diagnostics);
    }
    return first;
}

std::map<std::string, std::string> tests_taken_out(const Source& built) {
    std::map<std::string, std::string> errors;
    if (const compile::SourceFile* file = provided_file(built, kTakenOutFile)) {
        for (const LabRecord& record : parse_records(file->text)) {
            errors.emplace(record["key"], record["error"]);
        }
    }
    return errors;
}

void forget_tests_taken_out(Source& built) {
    std::erase_if(built.headers,
                  [](const compile::SourceFile& file) { return file.path == kTakenOutFile; });
}

}  // namespace judge::engine
