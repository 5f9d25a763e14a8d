#include "engine/harness/prompts.hpp"

#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

// How much of what was printed before a wait is its prompt. Each includes those before it.
enum class Prompt {
    kNothing,
    kOpenLine,   // the line that has not ended: "Height: "
    kQuestions,  // and whole lines that ask, or that it printed before its first read
    kLastLine,   // or else the last line, however it is worded
    kAllWords,   // every line but bare numbers, unless the input had ended
};

std::string without_digits(std::string_view line) {
    std::string rest(trim(line));
    std::erase_if(rest, is_digit);
    return rest;
}

bool is_bare_numbers(std::string_view line) {
    return std::ranges::any_of(line, is_digit) &&
           line.find_first_not_of("0123456789+-., \t\r\n") == std::string_view::npos;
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
    Transcript(const TestCase& test, const sandbox::Facts& facts) : text_(facts.output.text()) {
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
    }

    // What it printed before its first read.
    std::string_view opening() const { return parts_.empty() ? "" : parts_.front(); }

    // All that follows the opening, less its prompts.
    std::string results(Prompt prompt) const {
        std::string kept;
        for (size_t wait = 1; wait < parts_.size(); ++wait) {
            const bool is_at_end = wait == lines_typed_;
            kept += without_prompt(parts_[wait],
                                   is_at_end ? std::min(prompt, Prompt::kLastLine) : prompt);
        }
        kept += ending_;
        return kept;
    }

    // Whether a line that asks has ended before each read that follows the first.
    bool asks_in_whole_lines() const {
        for (size_t wait = 1; wait < std::min(parts_.size(), lines_typed_); ++wait) {
            const std::string_view part = parts_[wait];
            if (part.ends_with('\n') && !asks(last_line_of(part)) &&
                !is_bare_numbers(last_line_of(part))) {
                return false;
            }
        }
        return true;
    }

private:
    bool asks(std::string_view line) const {
        return !is_bare_numbers(line) &&
               (ends_like_a_question(line) || opening_lines_.contains(without_digits(line)));
    }

    std::string without_prompt(std::string_view part, Prompt prompt) const {
        if (prompt == Prompt::kNothing) {
            return std::string(part);
        }
        std::string_view lines = whole_lines_of(part);
        if (prompt == Prompt::kAllWords) {
            std::string numbers;
            for (const std::string_view line : split_lines(lines)) {
                numbers += is_bare_numbers(line) ? std::string(line) + "\n" : "";
            }
            return numbers;
        }
        if (prompt >= Prompt::kLastLine && !lines.empty() && lines.size() == part.size() &&
            !is_bare_numbers(last_line_of(lines))) {
            lines.remove_suffix(last_line_of(lines).size());
        }
        while (prompt >= Prompt::kQuestions && !lines.empty() &&
               (asks(last_line_of(lines)) ||
                (lines.size() != part.size() && trim(last_line_of(lines)).empty()))) {
            lines.remove_suffix(last_line_of(lines).size());
        }
        return std::string(lines);
    }

    std::string text_;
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

std::vector<Blob> readings_without_prompts(const TestCase& test, const sandbox::Facts& facts) {
    const Transcript transcript(test, facts);
    std::vector<Blob> readings;
    std::set<Digest> seen;
    const auto add = [&](std::string_view text) {
        if (seen.insert(hash_of(text)).second) {
            readings.push_back(Blob::of(text));
        }
    };
    // A program that does not ask for its first line does not ask at all.
    if (transcript.opening().empty()) {
        add(transcript.results(Prompt::kNothing));
        add(transcript.results(Prompt::kOpenLine));
        return readings;
    }
    const std::string_view heading = whole_lines_of(transcript.opening());
    for (const Prompt prompt : {Prompt::kQuestions, Prompt::kOpenLine, Prompt::kNothing,
                                Prompt::kLastLine, Prompt::kAllWords}) {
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
    const Transcript transcript(test, facts);
    const std::string_view opening = transcript.opening();
    if (opening.empty()) {
        return Blob::of(transcript.results(Prompt::kNothing));
    }
    if (!opening.ends_with('\n')) {
        const std::string_view heading = has_other_sources(test) ? whole_lines_of(opening) : "";
        return Blob::of(std::string(heading) + transcript.results(Prompt::kOpenLine));
    }
    if (!transcript.asks_in_whole_lines() ||
        (has_other_sources(test) && split_lines(opening).size() > 1)) {
        throw JudgeError(say("prompts.unclear"));
    }
    return Blob::of(transcript.results(Prompt::kQuestions));
}

}  // namespace judge::engine
