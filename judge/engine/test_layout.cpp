#include "engine/test_layout.hpp"

#include "base/error.hpp"
#include "problem/course/run_files.hpp"

namespace judge::engine {

std::vector<NamedBlob> files_of_test(const TestCase& test, Json settings) {
    std::vector<NamedBlob> files;
    const auto add_folder = [&](std::string_view ending, const std::vector<NamedBlob>& content) {
        if (content.size() > problem::kMaxRunFiles) {
            throw UserError(
                say("run_file.too_many", "NAME" + std::string(ending), problem::kMaxRunFiles));
        }
        for (const NamedBlob& file : content) {
            if (const Text fault = problem::fault_of_file_name(file.name); !fault.empty()) {
                throw UserError(fault);
            }
            files.push_back({std::string(ending) + "/" + file.name, file.content});
        }
    };
    if (test.judges_output) {
        files.push_back({".ans", test.answer});
    }
    add_folder(problem::kFilesEnding, test.files);
    add_folder(problem::kExpectedEnding, test.expected_files);
    if (!test.args.empty()) {
        settings["args"] = test.args;
        if (Json::parse(dump_json(test.args)) != settings["args"]) {
            throw UserError(say("record.args_not_text"));
        }
    }
    if (test.status != 0 || (!test.judges_output && test.expected_files.empty())) {
        settings["status"] = test.status ? Json(*test.status) : Json("any");
    }
    if (!settings.empty()) {
        files.push_back({".json", Blob::of(dump_json(settings, 2) + "\n")});
    }
    if (!test.input.empty() || !test.is_command()) {
        files.push_back({".in", test.input});
    }
    return files;
}

}  // namespace judge::engine
