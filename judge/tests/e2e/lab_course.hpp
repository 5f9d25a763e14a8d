#pragma once

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {

// With a lab "lab", to which a test gives its files.
class LabCourse : public TinyCourse {
protected:
    using Files = std::map<std::string, std::string>;

    // The reference has the names that a student hands in.
    void set_lab(const std::string& framework, const Files& driver, const Files& reference,
                 const Json& more = Json::object()) const {
        Json manifest{{"schema", 1},
                      {"title", "Lab"},
                      {"time_limit_s", 1},
                      {"memory_limit_mib", 128},
                      {"unit_tests", framework},
                      {"submit", Json::array()}};
        for (const auto& [name, text] : driver) {
            write("problems/lab/driver/" + name, text);
        }
        for (const auto& [name, text] : reference) {
            write("solutions/lab/reference/" + name, text);
            manifest["submit"].push_back(name);
        }
        manifest.update(more);
        write("problems/lab/problem.json", manifest.dump());
    }

    Call hand_in(const Files& work, const Words& options = {}) const {
        remove("work");
        for (const auto& [name, text] : work) {
            write("work/" + name, text);
        }
        Words arguments{"submit", "lab", "work"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return judge(arguments);
    }

    Json lab_result(const Files& work) const { return hand_in(work, {"--json"}).json(); }
    Words verdicts(const Files& work) const {
        return column(lab_result(work).at("tests"), "verdict");
    }

    // Every file of a folder, one after another.
    std::string text_under(const fs::path& folder) const {
        std::string text;
        for (const auto& entry : fs::recursive_directory_iterator(root() / folder)) {
            text += entry.is_regular_file() ? entry.path().filename().string() + read(entry) : "";
        }
        return text;
    }
};

}  // namespace judge::tests
