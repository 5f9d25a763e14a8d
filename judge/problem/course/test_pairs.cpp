#include "problem/course/test_pairs.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::problem {
namespace {

constexpr size_t kLongestPlainName = 80;

enum class Side { kNone, kInput, kAnswer };

Side side_of_word(std::string_view word, bool is_extension) {
    const auto is_among = [&](std::string_view words) {
        return contains(words, " " + to_lower(word) + " ");
    };
    if (is_among(" in inp input inputs stdin ")) {
        return Side::kInput;
    }
    // As a word of a name, "a" or "ok" would more likely be the test's own.
    return is_among(" out output outputs ans answer answers expected stdout ") ||
                   (is_extension && is_among(" a ok sol exp res "))
               ? Side::kAnswer
               : Side::kNone;
}

bool is_ascii_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

struct SplitPath {
    Side side = Side::kNone;
    std::string key;  // what is left, which an input shares with its answer
};

SplitPath split_path(const fs::path& path) {
    fs::path rest = path;
    const auto extension = [&] { return to_lower(rest.extension().string()); };
    if (extension() == ".txt" || extension() == ".dat") {
        rest.replace_extension();
    }
    SplitPath split{extension().empty() ? Side::kNone : side_of_word(extension().substr(1), true)};
    if (split.side != Side::kNone) {
        rest.replace_extension();
    } else if (std::ranges::any_of(extension(), is_ascii_letter)) {
        return {};
    }
    // The last such word decides: "input/output1.txt" is an answer.
    const bool is_decided = split.side != Side::kNone;
    const std::string text = rest.string();
    for (auto at = text.begin(); at != text.end();) {
        const auto end = std::max(at + 1, std::find_if_not(at, text.end(), is_ascii_letter));
        const Side side = side_of_word({at, end}, false);
        split.side = is_decided || side == Side::kNone ? split.side : side;
        split.key += side == Side::kNone ? std::string(at, end) : "";
        at = end;
    }
    return split;
}

}  // namespace

std::string plain_test_name(std::string_view name) {
    std::string plain;
    for (const char c : name.substr(0, kLongestPlainName)) {
        const bool is_kept = is_ascii_letter(c) || is_digit(c);
        const bool may_part = !plain.empty() && !contains("-_.", plain.substr(plain.size() - 1));
        plain += is_kept                ? std::string(1, c)
                 : !may_part            ? ""
                 : c == '_' || c == '.' ? std::string(1, c)
                                        : "-";
    }
    plain.erase(plain.find_last_not_of("-_.") + 1);
    return plain.empty() ? "test" : plain;
}

std::string UniqueNames::add(std::string_view wanted) {
    const std::string plain = plain_test_name(wanted);
    std::string name = plain;
    while (!uses_.emplace(to_lower(name), 1).second) {
        name = plain + "-" + std::to_string(++uses_[to_lower(plain)]);
    }
    return name;
}

PairedFiles pair_test_files(const std::vector<std::string>& paths) {
    PairedFiles paired;
    std::map<std::string, TestPair> by_key;
    // A name that is bare, as Polygon's "01" beside "01.a", is an input only if an answer wants it.
    std::map<std::string, std::string> bare;
    for (const std::string& path : paths) {
        const auto [side, key] = split_path(path);
        std::string folded = to_lower(key);
        std::erase_if(folded, [](char c) { return contains("_ ", {&c, 1}); });
        if (side == Side::kNone) {
            if (key.empty() || !bare.emplace(folded, path).second) {
                paired.left.push_back(path);
            }
            continue;
        }
        TestPair& pair = by_key[folded];
        pair.name = pair.name.empty() ? key : pair.name;
        std::string& file = side == Side::kInput ? pair.input : pair.answer;
        if (file.empty()) {
            file = path;
        } else {
            paired.left.push_back(to_lower(path).ends_with(".ans") ? std::exchange(file, path)
                                                                   : path);
        }
    }
    for (auto& [key, pair] : by_key) {
        if (const auto input =
                pair.input.empty() ? bare.extract(key) : decltype(bare)::node_type()) {
            pair.input = input.mapped();
        }
        if (pair.input.empty()) {
            paired.left.push_back(pair.answer);
        } else {
            paired.pairs.push_back(pair);
        }
    }
    for (const auto& [key, path] : bare) {
        paired.left.push_back(path);
    }
    std::ranges::sort(paired.pairs, natural_less, &TestPair::name);
    std::ranges::sort(paired.left, natural_less);
    // The folders round them all say nothing.
    std::string shared = paired.pairs.empty() ? "" : paired.pairs.front().name;
    for (const TestPair& pair : paired.pairs) {
        shared.erase(std::ranges::mismatch(shared, pair.name).in1, shared.end());
    }
    UniqueNames names;
    for (TestPair& pair : paired.pairs) {
        pair.name = names.add(pair.name.substr(shared.rfind('/') + 1));
    }
    return paired;
}

}  // namespace judge::problem
