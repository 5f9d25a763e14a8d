#include "explain/hints/output_hints.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "input_format/format.hpp"

namespace judge::explain {
namespace {

constexpr size_t kQuotedColumns = 40;
constexpr double kFloatError = 1e-6;

// A number or a run of letters. Blanks and punctuation lie between them.
struct Atom {
    std::string_view text;
    bool counts_case = false;
    std::optional<double> value;

    bool operator==(const Atom& other) const {
        return counts_case ? text == other.text : to_lower(text) == to_lower(other.text);
    }
    bool is_number() const { return value.has_value(); }
    size_t places() const { return contains(text, ".") ? text.size() - text.find('.') - 1 : 0; }
};
using Atoms = std::vector<Atom>;

bool is_part_of_word(char c) {
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) > 127;
}

Atoms atoms_of(std::string_view text, bool counts_case = false) {
    Atoms atoms;
    for (const char* at = text.begin(); at != text.end();) {
        const bool is_sign = *at == '-' && at + 1 != text.end() && is_digit(at[1]) &&
                             (at == text.begin() || !is_digit(at[-1]));
        const char* end = std::find_if_not(at, text.end(), is_part_of_word);
        if (is_digit(*at) || is_sign) {
            double value = 0;
            end = std::from_chars(at, text.end(), value).ptr;
            end -= end[-1] == '.' ? 1 : 0;
            atoms.push_back({{at, end}, counts_case, value});
        } else if (end != at) {
            atoms.push_back({{at, end}, counts_case});
        }
        at = std::max(end, at + 1);
    }
    return atoms;
}

Atoms numbers_among(Atoms atoms) {
    std::erase_if(atoms, std::not_fn(&Atom::is_number));
    return atoms;
}

std::string in_short(std::string_view text) {
    return cut_to_width(printable_line(trim(text)), kQuotedColumns);
}

std::string without_blanks(std::string_view text) {
    std::string kept;
    std::ranges::remove_copy_if(text, std::back_inserter(kept), is_blank);
    return kept;
}

class OutputReview {
public:
    OutputReview(std::string_view output, std::string_view answer, bool counts_case,
                 std::optional<std::string_view> own_prints)
        : own_prints_(own_prints),
          output_(output),
          answer_(answer),
          counts_case_(counts_case),
          got_(atoms_of(output, counts_case)),
          wanted_(atoms_of(answer, counts_case)) {}

    // A question in front, whether or not the rest is right.
    std::optional<Observation> prompt() const {
        const std::string_view start = output_.substr(0, output_.find_first_of("0123456789\n"));
        const size_t mark = std::min(start.find_first_of(":?"), start.find("："));
        const Atoms words = atoms_of(start.substr(0, mark));
        const bool asks = std::ranges::any_of(
            split_words("enter input type please give insert introd escrev digit 输入"),
            [&](const std::string& verb) { return contains(to_lower(start), verb); });
        // With nothing after it, "Error: no such item" or "Invalid input" is the answer.
        const bool is_all = trim(start) == trim(output_);
        if ((mark == std::string_view::npos ? !asks || is_all : !asks && is_all) || words.empty() ||
            !is_own(words.front()) ||
            !std::ranges::all_of(words, [&](const Atom& word) { return is_foreign(word); })) {
            return std::nullopt;
        }
        return Observation{{"prompt", say("hint.prompt", in_short(start))}};
    }

    std::optional<Observation> extra_text() const {
        Atoms own = got_;
        std::erase_if(own, [&](const Atom& atom) { return is_foreign(atom); });
        if (own.size() == got_.size() || own != wanted_ || wanted_.empty()) {
            return std::nullopt;
        }
        const Atom& first =
            *std::ranges::find_if(got_, [&](const Atom& atom) { return is_foreign(atom); });
        if (!is_own(first) || std::ranges::any_of(split_lines(output_), [&](std::string_view line) {
                return is_reworded(line);
            })) {
            return std::nullopt;
        }
        return Observation{{"extra-text", say("hint.extra_text", in_short(first.text))}};
    }

    std::optional<Observation> other_words() const {
        const Atoms numbers = numbers_among(wanted_);
        if (numbers.empty() || numbers != numbers_among(got_) || got_ == wanted_ ||
            numbers.size() == wanted_.size()) {
            return std::nullopt;
        }
        return Observation{{"other-words", say("hint.other_words")}};
    }

    std::optional<Observation> separator() const {
        if (wanted_.empty()) {
            return std::nullopt;
        }
        const auto are_same = [&](std::string_view left, std::string_view right) {
            return Atom{left, counts_case_} == Atom{right};
        };
        const bool is_spacing = are_same(without_blanks(output_), without_blanks(answer_));
        if (is_spacing && !are_same(output_, answer_)) {
            return Observation{{"separator", say("hint.spacing")}};
        }
        // In a picture, the marks are the answer itself.
        if (got_ != wanted_ || is_spacing ||
            without_blanks(answer_).size() > 3 * letters_in(wanted_)) {
            return std::nullopt;
        }
        const bool is_list =
            output_.starts_with('[') && !answer_.starts_with('[') && own_prints_ != "";
        return Observation{{"separator", say("hint.separator")},
                           is_list ? say("hint.separator.list") : Text(),
                           {FaultKind::kOutput, FaultKind::kFormat}};
    }

    // Every number that differs must fit the same account.
    std::optional<Observation> numbers(bool has_fixed_width_ints) const {
        if (const auto pair = differ_only(is_cut_off)) {
            return Observation{
                {"integer-division", say("hint.no_fraction", pair->first.text, pair->second.text)},
                say("hint.no_fraction.cause"),
                {FaultKind::kType, FaultKind::kArithmetic, FaultKind::kConstant,
                 FaultKind::kFormat}};
        }
        if (const auto pair = differ_only(is_rounded_otherwise)) {
            return Observation{
                {"precision", say("hint.precision", pair->first.text, pair->second.text)}};
        }
        if (const auto pair = differ_only(is_nearly)) {
            return Observation{
                {"precision", say("hint.nearly", pair->first.text, pair->second.text)},
                has_fixed_width_ints ? say("hint.nearly.cause") : Text(),
                {FaultKind::kType}};
        }
        if (const auto pair = has_fixed_width_ints ? differ_only(is_wrapped) : std::nullopt) {
            return Observation{
                {"overflow", say("hint.overflow", pair->first.text, pair->second.text)},
                say("hint.overflow.cause"),
                {FaultKind::kType, FaultKind::kFormat, FaultKind::kCrash}};
        }
        return std::nullopt;
    }

private:
    bool is_foreign(const Atom& atom) const {
        return !atom.is_number() && !contains(lower_answer_, to_lower(atom.text));
    }

    // Whether the student's code prints it, rather than a driver.
    bool is_own(const Atom& word) const {
        return !own_prints_ || contains(*own_prints_, word.text);
    }

    // Other words among the expected ones may change what those say, as "not" does. A label cannot.
    bool is_reworded(std::string_view line) const {
        const std::string plain = replace_all(std::string(line), "：", ":");
        const size_t mark = plain.find_first_of(":?=");
        const auto foreign = [&](const Atom& atom) { return is_foreign(atom); };
        const bool has_label =
            mark != std::string::npos &&
            std::ranges::all_of(atoms_of(std::string_view(plain).substr(0, mark)), foreign);
        const Atoms atoms = atoms_of(std::string_view(plain).substr(has_label ? mark : 0));
        return std::ranges::any_of(atoms, foreign) &&
               std::ranges::any_of(
                   atoms, [&](const Atom& atom) { return !atom.is_number() && !is_foreign(atom); });
    }

    static size_t letters_in(const Atoms& atoms) {
        size_t size = 0;
        for (const Atom& atom : atoms) {
            size += atom.text.size();
        }
        return size;
    }

    static bool is_cut_off(const Atom& got, const Atom& wanted) {
        return *wanted.value != std::trunc(*wanted.value) &&
               *got.value == std::trunc(*wanted.value);
    }

    static bool is_rounded_otherwise(const Atom& got, const Atom& wanted) {
        const auto places = static_cast<double>(std::min(got.places(), wanted.places()));
        if (contains(to_lower(got.text), "e")) {
            return std::abs(*got.value - *wanted.value) <= 1e-5 * std::abs(*wanted.value);
        }
        return got.places() != wanted.places() &&
               std::abs(*got.value - *wanted.value) <= 0.5001 * std::pow(10, -places);
    }

    static bool is_nearly(const Atom& got, const Atom& wanted) {
        return wanted.places() != 0 && *got.value != *wanted.value &&
               std::abs(*got.value - *wanted.value) <= kFloatError * std::abs(*wanted.value);
    }

    static bool is_wrapped(const Atom& got, const Atom& wanted) {
        const auto printed = input_format::parse_int(got.text);
        const auto right = input_format::parse_int(wanted.text);
        return printed && right && *right != static_cast<std::int32_t>(*right) &&
               (*printed - *right) % (std::int64_t{1} << 32) == 0;
    }

    // The first pair of numbers that differ, if all that differ fit.
    std::optional<std::pair<Atom, Atom>> differ_only(bool (*fits)(const Atom&, const Atom&)) const {
        std::optional<std::pair<Atom, Atom>> first;
        for (size_t i = 0; i < got_.size() && got_.size() == wanted_.size(); ++i) {
            if (got_[i] == wanted_[i]) {
                continue;
            }
            if (!got_[i].is_number() || !wanted_[i].is_number() || !fits(got_[i], wanted_[i]) ||
                got_[i].text.size() + wanted_[i].text.size() > 2 * kQuotedColumns) {
                return std::nullopt;
            }
            first = first.value_or(std::pair(got_[i], wanted_[i]));
        }
        return first;
    }

    std::optional<std::string_view> own_prints_;
    std::string_view output_;
    std::string_view answer_;
    bool counts_case_;
    std::string lower_answer_ = to_lower(answer_);
    Atoms got_;
    Atoms wanted_;
};

}  // namespace

std::optional<Observation> observe_output(std::string_view output, std::string_view answer,
                                          bool has_fixed_width_ints, bool counts_case,
                                          bool allows_prompts,
                                          std::optional<std::string_view> own_prints) {
    const OutputReview review(output, answer, counts_case, own_prints);
    for (const std::optional<Observation>& observation :
         {allows_prompts ? std::nullopt : review.prompt(), review.extra_text(), review.separator(),
          review.numbers(has_fixed_width_ints), review.other_words()}) {
        if (observation) {
            return observation;
        }
    }
    return std::nullopt;
}

}  // namespace judge::explain
