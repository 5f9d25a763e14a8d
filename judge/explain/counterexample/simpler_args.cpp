#include "explain/counterexample/simpler_args.hpp"

#include <set>

#include "base/strings.hpp"

namespace judge::explain {
namespace {

// With fewer kinds of it in the tests, a count or a word may be part of the command's syntax.
constexpr size_t kLeastVariety = 3;
constexpr size_t kLongestKeyword = 8;
constexpr size_t kMostArgDigits = 15;
constexpr size_t kMostArgsShrunk = 64;

bool is_whole_number(const std::string& arg) {
    return !arg.empty() && arg.size() <= kMostArgDigits && std::ranges::all_of(arg, is_digit) &&
           (arg.size() == 1 || arg.front() != '0');
}

class ArgShrinker {
public:
    ArgShrinker(const Problem& problem, const engine::TestCase& test) : test_(test) {
        for (const problem::Test& other : problem.tests) {
            if (!problem.groups[other.group].hidden && other.status.value_or(0) == 0 &&
                !other.args.empty()) {
                known_.push_back(&other.args);
            }
        }
    }

    std::vector<problem::Args> run() {
        shorten_list();
        for (size_t at = 0; at < std::min(test_.args.size(), kMostArgsShrunk); ++at) {
            if (is_data(test_.args[at])) {
                is_whole_number(test_.args[at]) ? lower_number(at) : shorten_word(at);
            }
        }
        return std::move(found_);
    }

private:
    bool is_data(const std::string& arg) const {
        return (!arg.starts_with('-') || is_whole_number(arg.substr(1))) &&
               find_blob(test_.files, arg) == nullptr &&
               find_blob(test_.expected_files, arg) == nullptr;
    }

    // What stands there in the tests that differ from this one only in their data.
    std::set<std::string> values_at(size_t at) const {
        std::set<std::string> values;
        const auto is_alike = [&](const std::string& own, const std::string& other) {
            return own == other || &own == &test_.args[at] ||
                   (!is_data(own) && !own.starts_with('-')) ||
                   (is_whole_number(own) && is_whole_number(other));
        };
        for (const problem::Args* args : known_) {
            if (std::ranges::equal(test_.args, *args, is_alike)) {
                values.insert((*args)[at]);
            }
        }
        return values;
    }

    void add_with(size_t at, std::string value) {
        problem::Args args = test_.args;
        args[at] = std::move(value);
        if (args != test_.args && std::ranges::count(found_, args) == 0) {
            found_.push_back(std::move(args));
        }
    }

    void shorten_list() {
        std::set<size_t> counts;
        for (const problem::Args* args : known_) {
            counts.insert(args->size());
        }
        const size_t count = test_.args.size();
        if (counts.size() < kLeastVariety ||
            !std::ranges::all_of(test_.args, [&](const auto& arg) { return is_data(arg); })) {
            return;
        }
        // The first may be a verb, or say what the others mean.
        for (size_t cut = count / 2; cut > 0 && found_.size() < kMostArgsShrunk; cut /= 2) {
            for (size_t end = count; end > cut && count - cut >= *counts.begin(); end -= cut) {
                problem::Args& args = found_.emplace_back(test_.args);
                args.erase(args.begin() + static_cast<std::ptrdiff_t>(end - cut),
                           args.begin() + static_cast<std::ptrdiff_t>(end));
            }
        }
    }

    void lower_number(size_t at) {
        const long long value = std::stoll(test_.args[at]);
        std::set<long long> seen;
        for (const std::string& other : values_at(at)) {
            if (is_whole_number(other)) {
                seen.insert(std::stoll(other));
            }
        }
        for (const long long other : seen) {
            if (other < value) {
                add_with(at, std::to_string(other));
            }
        }
        for (long long step = seen.size() < kLeastVariety ? 0 : (value - *seen.begin()) / 2;
             step > 0; step /= 2) {
            add_with(at, std::to_string(value - step));
        }
    }

    void shorten_word(size_t at) {
        const std::string& word = test_.args[at];
        const auto is_letter = [](char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; };
        if (word.size() > kLongestKeyword && std::ranges::all_of(word, is_letter) &&
            values_at(at).size() >= kLeastVariety) {
            add_with(at, word.substr(0, word.size() / 2));
            add_with(at, word.substr(word.size() / 2));
        }
    }

    const engine::TestCase& test_;
    std::vector<const problem::Args*> known_;
    std::vector<problem::Args> found_;
};

}  // namespace

std::vector<problem::Args> simpler_args(const Problem& problem, const engine::TestCase& test) {
    return ArgShrinker(problem, test).run();
}

}  // namespace judge::explain
