// What all visualizers share: `visualizer INPUT ANSWER FEEDBACK_DIR/ < output`.
#pragma once

#include "checker.hpp"
#include "clues.hpp"
#include "draw_svg.hpp"
#include "draw_text.hpp"

namespace maze {

struct Diagnosis {
    Scene scene;
    Clues clues;
};

using Diagnose = Diagnosis (*)(const Task& task, std::string_view answer, std::string_view output);

inline void write_diagnosis(const Task& task, const Diagnosis& diagnosis, std::string_view folder) {
    const auto write = [folder](std::string_view name, std::string_view text) {
        const std::string path = fill_in("{0}/{1}", {folder, name});
        if (!write_file(path, text)) {
            throw JudgeError{"cannot write " + path};
        }
    };
    for (const Language language : {&Wording::en, &Wording::zh}) {
        constexpr Wording kText{"picture.txt", "picture.zh.txt"};
        constexpr Wording kSvg{"picture.svg", "picture.zh.svg"};
        constexpr Wording kHint{"hint-{0}.txt", "hint-{0}.zh.txt"};
        constexpr Wording kCause{"cause-{0}.txt", "cause-{0}.zh.txt"};
        write(kText.*language, draw_text(task, diagnosis.scene, language));
        write(kSvg.*language, SvgPicture(task, diagnosis.scene, language).text());
        for (const Clue& clue : diagnosis.clues.all()) {
            write(fill_in(kHint.*language, {clue.id}), clue.seen.in(language) += '\n');
            write(fill_in(kCause.*language, {clue.id}), clue.supposed.*language);
        }
    }
    write("hints.txt", diagnosis.clues.list());
}

inline int run_visualizer(int argc, char** argv, const InputRules& rules, Diagnose diagnose) {
    if (argc < 4) {
        return report_judge_error("usage: visualizer INPUT ANSWER FEEDBACK_DIR/ < output");
    }
    try {
        const Task task = parse_task(read_test_file(argv[1]), rules);
        write_diagnosis(task, diagnose(task, read_test_file(argv[2]), read_all(stdin)), argv[3]);
        return 0;
    } catch (const InputError& error) {
        return report_judge_error("the input is invalid: " + error.text());
    } catch (const JudgeError& error) {
        return report_judge_error(error.reason);
    }
}

}  // namespace maze
