#include "explain/counterexample/input_vetting.hpp"

#include "base/strings.hpp"
#include "engine/student_files.hpp"
#include "explain/counterexample/given.hpp"
#include "explain/counterexample/text_cuts.hpp"
#include "explain/localize/checked_run.hpp"
#include "syntax/code.hpp"

namespace judge::explain {
namespace {

// Each costs a build, which the first student waits for.
constexpr size_t kMostAccepted = 4;
constexpr size_t kTestsWatched = 4;
constexpr size_t kLeastWordSize = 3;
constexpr Bytes kTextVetted = 64 * kKiB;

std::set<std::string> words_in(std::string_view text) {
    std::string letters = to_lower(text);
    std::ranges::replace_if(
        letters,
        [](char c) { return static_cast<unsigned char>(c) < 'a' || (c > 'z' && c <= '~'); }, ' ');
    std::set<std::string> words;
    for (std::string& word : split_words(letters)) {
        if (word.size() >= kLeastWordSize) {
            words.insert(std::move(word));
        }
    }
    return words;
}

std::string expected_text(const engine::TestCase& test) {
    std::string text = test.answer.text(kTextVetted);
    for (const NamedBlob& file : test.expected_files) {
        text += "\n" + file.content.text(kTextVetted);
    }
    return text;
}

// How a function says that there is no answer. Empty for any other answer.
std::optional<std::string> sign_of_nothing(const Blob& answer) {
    constexpr Bytes kLongestSign = 16;
    const std::set<std::string> signs{"",    "none",    "null",    "-1",  "[]",
                                      "()",  "{}",      "set()",   "''",  "\"\"",
                                      "nan", "[-1,-1]", "(-1,-1)", "inf", "-inf"};
    const std::string text = replace_all(to_lower(trim(answer.text(kLongestSign))), " ", "");
    return answer.size() <= kLongestSign && signs.contains(text) ? std::optional(text)
                                                                 : std::nullopt;
}

std::vector<std::string> expected_in_any_order(const engine::TestCase& test) {
    std::vector<std::string> words = split_words(replace_all(expected_text(test), ",", " "));
    std::ranges::sort(words);
    return words;
}

}  // namespace

const std::optional<compile::Program>& InputVetter::checked_reference() {
    return checked_.get(0, [&]() -> std::optional<compile::Program> {
        const std::optional<problem::ProgramFiles>& files = revision_.problem().reference;
        const Source* source = files ? &revision_.tools().source("reference", *files) : nullptr;
        return source != nullptr && source->language->checked
                   ? build_checked(revision_.engine(), *source).program
                   : std::nullopt;
    });
}

const std::vector<std::unique_ptr<engine::TestRunner>>& InputVetter::accepted() {
    return accepted_.get(0, [&] {
        const Problem& problem = revision_.problem();
        std::vector<std::unique_ptr<engine::TestRunner>> runners;
        for (problem::KnownSolution solution : problem.solutions) {
            if (solution.expected.verdict != Verdict::kAC || runners.size() == kMostAccepted ||
                (problem.reference && solution.path == problem.reference->root)) {
                continue;
            }
            solution.is_optional = true;  // `judge all` reports one that does not build
            if (std::optional<compile::Program> program = revision_.build_if_possible(solution)) {
                runners.push_back(revision_.admit(std::move(*program)));
            }
        }
        return runners;
    });
}

void InputVetter::prepare() {
    checked_reference();
    accepted();
}

bool InputVetter::takes_same_course(const engine::TestCase& before, const engine::TestCase& after) {
    const std::set<std::string>& own = own_words_.get(0, [&] {
        std::string texts = "nan inf infinity none null";
        const Source& source =
            revision_.tools().source("reference", revision_.problem().reference.value());
        for (const engine::StudentFile& file : engine::student_files(source)) {
            const auto code = syntax::Code::of(file.text, source.language->extensions.front());
            for (size_t at = 0; code && at < code->size(); ++at) {
                if (code->is(at, syntax::Lexeme::Kind::kString)) {
                    texts += " " + replace_all((*code)[at], "\\n", " ");
                }
            }
        }
        return words_in(texts);
    });
    const std::string was = expected_text(before);
    const std::string is = expected_text(after);
    const std::set<std::string> known = words_in(was + "\n" + given_text(after, kTextVetted));
    return (!trim(is).empty() || trim(was).empty()) &&
           std::ranges::none_of(words_in(is), [&](const std::string& word) {
               return own.contains(word) && !known.contains(word);
           });
}

bool InputVetter::finds_nothing_unlike_tests(const engine::TestCase& data) {
    const std::optional<std::string> sign = sign_of_nothing(data.answer);
    return sign && !tests_find_nothing_.get(*sign, [&] {
        for (size_t test = 0; test < revision_.problem().tests.size(); ++test) {
            if (sign_of_nothing(revision_.tests().load(test).answer) == sign) {
                return true;
            }
        }
        return false;
    });
}

bool InputVetter::waits_past_end(const engine::TestCase& data) {
    const compile::Program& reference =
        revision_.tools().program("reference", revision_.problem().reference);
    const std::optional<sandbox::Facts> facts =
        run_with_room(revision_, reference.language(),
                      reference.request({.memory = revision_.problem().limits.memory}), data, {});
    return facts && facts->pauses.size() > split_lines(data.input.text()).size();
}

// As where the task is to read up to the end.
bool InputVetter::tests_wait_past_end() {
    return tests_wait_.get(0, [&] {
        for (size_t test = 0; test < std::min(kTestsWatched, revision_.problem().tests.size());
             ++test) {
            const engine::TestCase data = revision_.tests().load(test);
            if (!data.input.empty() && data.status.value_or(0) == 0 && !waits_past_end(data)) {
                return false;
            }
        }
        return true;
    });
}

// A cut can leave a tie that the test did not have, and the statement may not settle it.
bool InputVetter::hangs_on_order(const engine::TestCase& data) try {
    engine::TestCase reversed = data;
    for (NamedBlob& file : reversed.files) {
        if (const TextCuts table = TextCuts::of_table(file.content.text()); table.fits()) {
            file.content = Blob::of(table.reversed());
        }
    }
    return reversed.given_hash() != data.given_hash() &&
           expected_in_any_order(revision_.tools().harness().solve(reversed)) !=
               expected_in_any_order(data);
} catch (const JudgeError&) {
    return true;
}

bool InputVetter::accepts(const engine::TestCase& data) {
    const Problem& problem = revision_.problem();
    if (problem.reference &&
        ((problem.has_prompts && waits_past_end(data) && !tests_wait_past_end()) ||
         (!data.files.empty() && hangs_on_order(data)))) {
        return false;
    }
    if (const std::optional<compile::Program>& reference = checked_reference()) {
        const std::optional<sandbox::Facts> facts =
            run_with_room(revision_, reference->language(), reference->request({}), data, {});
        // Another answer from another build shows that it rests on undefined behaviour.
        if (facts && !revision_.tools().harness().accepts(data, reference->language(), *facts)) {
            return false;
        }
    }
    return std::ranges::all_of(accepted(), [&](const std::unique_ptr<engine::TestRunner>& runner) {
        return runner->attempt(data).result.verdict == Verdict::kAC;
    });
}

}  // namespace judge::explain
