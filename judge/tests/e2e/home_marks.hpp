#pragma once

// For tables of small problems and the marks that their home system gives.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {

class HomeMarks : public TinyCourse {
protected:
    // In Python. It prints its input, a word, unless that is among `failed`.
    static std::string echo_but(const std::string& failed) {
        return "word = input()\nprint('no' if word in '" + failed + "'.split() else word)\n";
    }

    static std::string printing(const std::string& output) {
        return "print(" + Json(output).dump() + ", end='')\n";
    }

    double mark_of(const std::string& problem, const std::string& python) const {
        write("mine.py", python);
        return judge({"submit", problem, "mine.py", "--json"}).json().at("score");
    }

    Json manifest_of(const std::string& problem) const {
        return Json::parse(read("problems/" + problem + "/problem.json"));
    }

    testing::AssertionResult is_refused(const std::string& path, const std::string& reason) const {
        const size_t before = list_folder(root() / "problems").size();
        const Call call = judge({"import", path});
        EXPECT_EQ(list_folder(root() / "problems").size(), before);
        return ends(call, 2, {"not imported", reason});
    }
};

}  // namespace judge::tests
