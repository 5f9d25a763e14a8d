#include "grade/similarity.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace judge::grade {
namespace {

constexpr size_t kTokensInAPrint = 7;
constexpr size_t kMostTokensCompared = 20'000;
// Added to what two works hold, so that two with next to nothing of their own are not alike.
constexpr double kLeastOfTheirOwn = 2;
// What three of three share is no custom of a class.
constexpr size_t kSmallestClass = 10;

bool shapes_code(std::string_view word) {
    static const std::vector<std::string> kWords = split_words(
        "and bool boolean break case catch char class continue def do double elif else except "
        "False false float for if in "
        "int lambda long new None not null nullptr or return self struct switch this throw True "
        "true try void while");
    return std::ranges::count(kWords, word) != 0;
}

struct PlacedToken {
    size_t hash;
    std::uint32_t line;
};

std::vector<PlacedToken> tokens_in(std::string_view text, const syntax::Syntax& syntax) {
    std::vector<PlacedToken> tokens;
    std::uint32_t line = 1;
    const char* counted = text.data();
    for (const syntax::Lexeme& lexeme : syntax::lex(text, syntax)) {
        line += static_cast<std::uint32_t>(
            std::count(std::exchange(counted, lexeme.text.data()), lexeme.text.data(), '\n'));
        const bool is_name =
            lexeme.kind == syntax::Lexeme::Kind::kWord && !shapes_code(lexeme.text);
        // Braces round one statement are layout.
        if (lexeme.text != "{" && lexeme.text != "}" && tokens.size() < kMostTokensCompared) {
            tokens.push_back({is_name ? 1 : std::hash<std::string_view>()(lexeme.text), line});
        }
    }
    return tokens;
}

}  // namespace

Similarity::Similarity(const Languages& languages,
                       const std::vector<intake::SubmittedFile>& starters)
    : languages_(languages) {
    for (const Print& print : prints_of(starters)) {
        given_.insert(print.hash);
    }
    given_files_.insert(digest_of({}));
    for (const intake::SubmittedFile& file : starters) {
        given_files_.insert(digest_of(file));
    }
}

syntax::Syntax Similarity::syntax_of(const intake::SubmittedFile& file) const {
    const Language* language = languages_.of_file(file.name);
    const std::optional<syntax::Syntax> own =
        language != nullptr ? syntax::syntax_of(language->extensions.front()) : std::nullopt;
    return own ? *own : syntax::syntax_of(".c").value();
}

Digest Similarity::digest_of(const intake::SubmittedFile& file) const {
    const syntax::Syntax syntax = syntax_of(file);
    Hasher hasher;
    for (const syntax::Lexeme& lexeme : syntax::lex(file.bytes, syntax)) {
        hasher.add(lexeme.text);
    }
    // The lexer passes over macros, which are code too.
    for (const std::string_view line : split_lines(file.bytes)) {
        if (trim(line).starts_with(syntax.directive + "define ")) {
            hasher.add(split_words(line.substr(0, line.find(syntax.line_comment))));
        }
    }
    return hasher.finish();
}

std::vector<Similarity::Print> Similarity::prints_of(
    const std::vector<intake::SubmittedFile>& files) const {
    std::vector<Print> prints;
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        const std::vector<PlacedToken> tokens =
            tokens_in(files[file].bytes, syntax_of(files[file]));
        for (size_t start = 0; start + kTokensInAPrint <= tokens.size(); ++start) {
            Print print{0, file, tokens[start].line, tokens[start + kTokensInAPrint - 1].line};
            for (const PlacedToken& token : std::span(tokens).subspan(start, kTokensInAPrint)) {
                print.hash = print.hash * 0x100000001B3 + token.hash;
            }
            if (!given_.contains(print.hash)) {
                prints.push_back(print);
            }
        }
    }
    return prints;
}

void Similarity::add(const std::vector<intake::SubmittedFile>& work) {
    std::multiset<Digest> own_files;
    for (const intake::SubmittedFile& file : work) {
        if (Digest digest = digest_of(file); !given_files_.contains(digest)) {
            own_files.insert(std::move(digest));
        }
    }
    // An untouched starter is nobody's copy.
    const auto next = static_cast<std::uint32_t>(sets_.size());
    const std::uint32_t number =
        own_files.empty() ? next : set_with_files_.try_emplace(own_files, next).first->second;
    set_of_.push_back(number);
    (number == next ? sets_.emplace_back() : sets_[number]).push_back(works_.size());
    works_.push_back(prints_of(work));
    if (number != next) {
        return;
    }
    for (const Print& print : works_.back()) {
        if (std::vector<std::uint32_t>& holders = holders_[print.hash];
            holders.empty() || holders.back() != number) {
            holders.push_back(number);
        }
    }
}

double Similarity::share_of_others(size_t holders) const {
    return holders <= 2 ? 0
                        : static_cast<double>(holders - 2) /
                              static_cast<double>(std::max(sets_.size(), kSmallestClass) - 2);
}

// 1 if no third work has it, and next to nothing if all do.
double Similarity::weight(size_t holders) const {
    return std::max(0.02, std::log(1.1 / (share_of_others(holders) + 0.1)) / std::log(11.0));
}

std::vector<Similarity::Pair> Similarity::closest_pairs(size_t most) const {
    std::vector<double> totals(sets_.size());
    std::vector<std::vector<const std::vector<std::uint32_t>*>> held(sets_.size());
    for (const auto& [hash, holders] : holders_) {
        for (const std::uint32_t set : holders) {
            totals[set] += weight(holders.size());
            held[set].push_back(&holders);
        }
    }
    std::vector<Pair> pairs;
    const auto keep_best = [&] {
        std::ranges::stable_sort(pairs, std::greater(), &Pair::share);
        pairs.resize(std::min(pairs.size(), most));
    };
    for (size_t second = 0; second < sets_.size(); ++second) {
        std::vector<double> shared(second);
        for (const std::vector<std::uint32_t>* holders : held[second]) {
            const double worth = weight(holders->size());
            for (const std::uint32_t* first = holders->data(); *first < second; ++first) {
                shared[*first] += worth;
            }
        }
        for (size_t first = 0; first < second; ++first) {
            if (shared[first] > 0 && !is_earlier(sets_[first].front())) {
                pairs.push_back(
                    {sets_[first].front(), sets_[second].front(),
                     2 * shared[first] / (totals[first] + totals[second] + kLeastOfTheirOwn)});
            }
        }
        if (pairs.size() / 2 > most) {
            keep_best();
        }
    }
    keep_best();
    std::vector<Pair> all;
    for (const std::vector<size_t>& set : sets_) {
        if (set.size() > 1 && !is_earlier(set[0])) {
            all.push_back({set[0], set[1], 1});
        }
    }
    all.insert(all.end(), pairs.begin(), pairs.end());
    return all;
}

std::vector<Similarity::Pair> Similarity::unfolded(const std::vector<Pair>& pairs,
                                                   size_t most) const {
    std::vector<Pair> all;
    for (const Pair& pair : pairs) {
        for (const size_t first : identical_to(pair.first)) {
            for (const size_t second : identical_to(pair.second)) {
                if (all.size() == most) {
                    return all;
                }
                if ((first < second || !pair.is_identical()) &&
                    !is_earlier(std::min(first, second))) {
                    all.push_back({std::min(first, second), std::max(first, second), pair.share});
                }
            }
        }
    }
    return all;
}

Similarity::Lines Similarity::matched_lines(size_t work, size_t other) const {
    Lines lines;
    for (const Print& print : works_[work]) {
        const auto holders = holders_.find(print.hash);
        lines.resize(std::max<size_t>(lines.size(), print.file + 1));
        if (set_of_[work] == set_of_[other] ||
            (holders != holders_.end() &&
             std::ranges::binary_search(holders->second, set_of_[other]) &&
             share_of_others(holders->second.size()) <= 0.5)) {
            lines[print.file].insert({print.first_line, print.last_line});
        }
    }
    return lines;
}

}  // namespace judge::grade
