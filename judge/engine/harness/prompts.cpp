#include "engine/harness/prompts.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kReadForShapes = 64 * kKiB;
constexpr char kValue = '\1';  // stands in a shape for a number, or a word of the input

// How much of what was printed before a wait is its prompt. Each includes those before it.
enum class Prompt {
    kNothing,
    kOpenLine,   // the line that has not ended: "Height: "
    kRepeats,    // and whole lines that it printed before its first read too: a menu
    kQuestions,  // and whole lines that ask
    kLastLine,   // or else the last line, however it is worded
    kAllLines,   // unless the input had ended
};

bool is_in_word(char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || (c & 0x80) != 0;
}

// Tells a line's shape, given what the program read.
class Shaper {
public:
    explicit Shaper(std::string_view input) {
        for (size_t at = 0; at < input.size(); ++at) {
            const std::string_view word = word_at(input, at);
            input_words_.insert(to_lower(word));
            at += word.size();
        }
    }

    std::string shape_of(std::string_view line) const {
        std::string shape;
        for (size_t at = 0; at < line.size();) {
            const std::string word = to_lower(word_at(line, at));
            const char c = line[at];
            at += std::max<size_t>(word.size(), 1);
            if (word.empty()) {
                // A sign, a point or a comma may be a part of a number.
                shape.append(is_blank(c) || contains("+-.,", {&c, 1}) ? 0 : 1, c);
            } else if (!is_digit(c) && !input_words_.contains(word)) {
                shape += word;
            } else if (!shape.ends_with(kValue)) {
                shape += kValue;
            }
        }
        return shape;
    }

    void add_shapes(std::string_view answer, ResultShapes& shapes) const {
        for (const std::string_view line : split_lines(answer)) {
            shapes.insert(hash_of(shape_of(line)));
        }
    }

private:
    // Digits are a word of their own, as Chinese has no blanks round them.
    static std::string_view word_at(std::string_view text, size_t at) {
        size_t end = at;
        while (end < text.size() && is_in_word(text[end]) &&
               is_digit(text[end]) == is_digit(text[at])) {
            ++end;
        }
        return text.substr(at, end - at);
    }

    std::set<std::string> input_words_;
};

std::string without_digits(std::string_view line) {
    std::string rest(trim(line));
    std::erase_if(rest, is_digit);
    return rest.empty() && !trim(line).empty() ? "0" : rest;
}

bool ends_like_a_question(std::string_view line) {
    return std::ranges::any_of(std::array{":", "?", ">", "：", "？"},
                               [&](const char* end) { return trim(line).ends_with(end); });
}

std::string_view whole_lines_of(std::string_view text) {
    return text.substr(0, text.rfind('\n') + 1);
}

// With its line feed. The text is whole lines.
std::string_view last_line_of(std::string_view lines) {
    return lines.substr(whole_lines_of(lines.substr(0, lines.size() - 1)).size());
}

// An output, cut at each wait for input.
class Transcript {
public:
    Transcript(const TestCase& test, const sandbox::Facts& facts, const ResultShapes& shapes)
        : text_(facts.output.text()), shaper_(test.input.text(kReadForShapes)), shapes_(shapes) {
        const std::string_view text = text_;
        size_t start = 0;
        for (const Bytes pause : facts.pauses) {
            const size_t end = std::clamp<size_t>(pause, start, text.size());
            parts_.push_back(text.substr(start, end - start));
            start = end;
        }
        ending_ = text.substr(start);
        lines_typed_ = split_lines(test.input.text()).size();
        for (const std::string_view line : split_lines(opening())) {
            opening_lines_.insert(without_digits(line));
        }
        shaper_.add_shapes(test.answer.text(kReadForShapes), own_shapes_);
    }

    // What it printed before its first read.
    std::string_view opening() const { return parts_.empty() ? "" : parts_.front(); }

    // All that follows the opening, less its prompts.
    std::string results(Prompt prompt) const {
        std::string kept;
        for (size_t wait = 1; wait < parts_.size(); ++wait) {
            kept += without_prompt(parts_[wait], prompt, /*is_at_end=*/wait == lines_typed_);
        }
        kept += ending_;
        return kept;
    }

    // Whether it is plain what each whole line is that comes just before a read.
    bool asks_in_whole_lines() const {
        for (size_t wait = 1; wait < std::min(parts_.size(), lines_typed_); ++wait) {
            const std::string_view part = parts_[wait];
            if (part.ends_with('\n') && !asks(last_line_of(part)) &&
                !is_result(last_line_of(part))) {
                return false;
            }
        }
        return true;
    }

    // Whether it prints its opening again, word for word, before a later read.
    bool repeats_opening() const {
        return parts_.size() > 1 &&
               std::any_of(parts_.begin() + 1, parts_.end(),
                           [&](std::string_view part) { return part.ends_with(opening()); });
    }

private:
    bool is_result(std::string_view line) const {
        const std::string shape = shaper_.shape_of(line);
        return !shape.empty() && !opening_lines_.contains(without_digits(line)) &&
               (shape == std::string(1, kValue) || shapes_.contains(hash_of(shape)) ||
                own_shapes_.contains(hash_of(shape)));
    }

    bool asks(std::string_view line) const {
        return !is_result(line) &&
               (ends_like_a_question(line) || opening_lines_.contains(without_digits(line)));
    }

    std::string without_prompt(std::string_view part, Prompt prompt, bool is_at_end) const {
        std::string_view lines = whole_lines_of(part);
        const std::string_view open_line = part.substr(lines.size());
        // A program may wait at its end, so that its window stays open.
        if (prompt == Prompt::kNothing || is_result(open_line) ||
            (is_at_end && prompt < Prompt::kLastLine && !open_line.empty() && !asks(open_line))) {
            return std::string(part);
        }
        if (prompt == Prompt::kAllLines && !is_at_end) {
            std::string results;
            for (const std::string_view line : split_lines(lines)) {
                results += is_result(line) ? std::string(line) + "\n" : "";
            }
            return results;
        }
        if (prompt >= Prompt::kLastLine && !lines.empty() && open_line.empty() &&
            !is_result(last_line_of(lines))) {
            lines.remove_suffix(last_line_of(lines).size());
        }
        const auto belongs_to_it = [&](std::string_view line) {
            return prompt >= Prompt::kQuestions
                       ? asks(line) || (lines.size() != part.size() && trim(line).empty())
                       : prompt == Prompt::kRepeats &&
                             opening_lines_.contains(without_digits(line));
        };
        while (!lines.empty() && belongs_to_it(last_line_of(lines))) {
            lines.remove_suffix(last_line_of(lines).size());
        }
        return std::string(lines);
    }

    std::string text_;
    Shaper shaper_;
    const ResultShapes& shapes_;
    ResultShapes own_shapes_;              // its answer need not be among the problem's
    std::vector<std::string_view> parts_;  // before each wait
    std::string_view ending_;              // after the last
    size_t lines_typed_ = 0;
    std::set<std::string> opening_lines_;
};

// Only then can what it prints before any read depend on the test.
bool has_other_sources(const TestCase& test) {
    return !test.args.empty() || !test.files.empty();
}

}  // namespace

ResultShapes result_shapes_of(const Problem& problem) {
    const auto start_of = [](const fs::path& file) {
        return fs::is_regular_file(file)
                   ? open_file(file, problem::kMaxTestFileSize).text(kReadForShapes)
                   : "";
    };
    ResultShapes shapes;
    if (const fs::path saved = problem.folder / kResultShapesFile; fs::exists(saved)) {
        std::ranges::move(split_words(read_text_file(saved, problem::kMaxTestFileSize)),
                          std::inserter(shapes, shapes.end()));
    }
    for (const problem::Test& test : problem.tests) {
        try {
            const std::string answer = start_of(test.answer);
            Shaper(start_of(test.input))
                .add_shapes(std::string_view(answer).substr(
                                answer.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0),
                            shapes);
        } catch (const UserError&) {
            // The test itself says why it cannot be read.
        }
    }
    return shapes;
}

std::vector<Blob> readings_without_prompts(const TestCase& test, const sandbox::Facts& facts,
                                           const ResultShapes& shapes) {
    const Transcript transcript(test, facts, shapes);
    std::vector<Blob> readings;
    std::set<Digest> seen;
    const auto add = [&](std::string_view text) {
        if (seen.insert(hash_of(text)).second) {
            readings.push_back(Blob::of(text));
        }
    };
    // A program that does not ask for its first line has no whole lines that ask.
    if (transcript.opening().empty()) {
        add(transcript.results(Prompt::kNothing));
        add(transcript.results(Prompt::kOpenLine));
        return readings;
    }
    const std::string_view heading = whole_lines_of(transcript.opening());
    for (const Prompt prompt : {Prompt::kQuestions, Prompt::kRepeats, Prompt::kOpenLine,
                                Prompt::kNothing, Prompt::kLastLine, Prompt::kAllLines}) {
        const std::string results = transcript.results(prompt);
        add(results);
        // Piped input has no echo, so some programs end the prompt's line themselves.
        add(std::string_view(results).substr(
            std::min(results.find_first_not_of('\n'), results.size())));
        // Lines printed before any read may be a heading, but alone they are a guess.
        if (prompt <= Prompt::kQuestions && (!trim(results).empty() || has_other_sources(test))) {
            add(std::string(heading) + results);
        }
    }
    return readings;
}

Blob answer_without_prompts(const TestCase& test, const sandbox::Facts& facts) {
    const ResultShapes none;  // so that an answer depends on no other test
    const Transcript transcript({test.input}, facts, none);
    const std::string_view opening = transcript.opening();
    if (opening.empty()) {
        return Blob::of(transcript.results(Prompt::kNothing));
    }
    const bool is_inline = !opening.ends_with('\n');
    const bool may_open_with_results =
        has_other_sources(test) && split_lines(opening).size() > 1 && !transcript.repeats_opening();
    if (may_open_with_results || (!is_inline && !transcript.asks_in_whole_lines())) {
        throw JudgeError(say("prompts.unclear"));
    }
    return Blob::of(transcript.results(is_inline ? Prompt::kRepeats : Prompt::kQuestions));
}

}  // namespace judge::engine
