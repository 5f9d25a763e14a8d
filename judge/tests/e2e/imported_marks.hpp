#pragma once

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {

// For problems in which a test's input is a number, and so is its answer.
class ImportedMarks : public TinyCourse {
protected:
    // `wrong` is what it prints for other than the right answer, as in Python: "1: 0, 3: 7".
    static std::string echo_but(const std::string& wrong) {
        return "n = int(input())\nprint({" + wrong + "}.get(n, n))\n";
    }

    Json result_on(const std::string& problem, const std::string& python) const {
        write("mine.py", python);
        return judge({"submit", problem, "mine.py", "--json"}).json();
    }

    double mark_on(const std::string& problem, const std::string& python) const {
        const Json result = result_on(problem, python);
        EXPECT_NE(result.at("verdict"), "JE") << result;
        return result.at("score");
    }

    // Those that are not hidden.
    Words open_groups(const std::string& problem) const {
        const Json manifest = Json::parse(read("problems/" + problem + "/problem.json"));
        Words names;
        for (const Json& group : manifest.at("groups")) {
            if (!group.value("hidden", false)) {
                names.push_back(group.at("name"));
            }
        }
        return names;
    }
};

}  // namespace judge::tests
