// Where no settings list the tests, Hydro's common/subtask.ts finds them by four kinds of name.

#include <algorithm>

#include "base/strings.hpp"
#include "exchange/import/hydro_data.hpp"

namespace judge::exchange {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

// One reading of an input's name.
struct NameReading {
    std::vector<std::string> outputs;  // the first that exists is its answer
    std::optional<double> id;
    std::optional<double> subtask;  // which is then all or nothing
};

// "tree2-13" is "tree", "2", "-" and "13". Any of them may be empty.
struct NumberedStem {
    std::string prefix;
    std::string subtask;
    std::string dash;
    std::string id;
};

NumberedStem numbered(std::string stem) {
    const auto take_digits = [&] {
        std::string digits = stem.substr(stem.find_last_not_of(kDecimalDigits) + 1);
        stem.resize(stem.size() - digits.size());
        return digits;
    };
    NumberedStem parts{.id = take_digits()};
    if (stem.ends_with('-') || stem.ends_with('_')) {
        parts.dash = stem.back();
        stem.pop_back();
        parts.subtask = take_digits();
    }
    parts.prefix = stem;
    return parts;
}

std::vector<std::string> with_endings(const std::string& stem, std::string_view endings,
                                      bool swaps_words) {
    std::vector<std::string> names;
    for (const std::string& ending : split_words(endings)) {
        names.push_back(stem + ending);
        if (swaps_words) {
            names.push_back(
                replace_all(replace_all(names.back(), "input", "output"), "INPUT", "OUTPUT"));
        }
    }
    return names;
}

// Empty if it has none of them.
std::string without_ending(const std::string& name, std::string_view endings) {
    for (const std::string& ending : split_words(endings)) {
        if (name.ends_with(ending)) {
            return name.substr(0, name.size() - ending.size());
        }
    }
    return "";
}

bool is_plain_name_byte(char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || contains("_.-", {&c, 1});
}

bool has_digit(std::string_view text) {
    return std::ranges::any_of(text, is_digit);
}

// In the order in which Hydro tries them.
std::vector<NameReading> readings_of(const std::string& name) {
    using problem::parse_decimal;
    std::vector<NameReading> readings;
    // "a1.in", "a2-1.in" and "input1.txt"
    std::string stem = without_ending(name, ".in.txt .IN.TXT .in .IN .txt .TXT");
    if (const NumberedStem parts = numbered(stem);
        !parts.id.empty() && std::ranges::all_of(stem, is_plain_name_byte)) {
        readings.push_back(
            {with_endings(stem, ".out .OUT .out.txt .OUT.TXT .ans .ANS .ans.txt .ANS.TXT", true),
             parse_decimal(parts.id), parse_decimal(parts.subtask)});
        if (contains(stem, "input")) {
            readings.back().outputs.push_back(replace_all(stem, "input", "output") + ".txt");
        }
    }
    // "a.in1"
    if (const NumberedStem parts = numbered(name);
        !parts.id.empty() && parts.dash.empty() && !has_digit(parts.prefix) &&
        (parts.prefix.ends_with(".in") || parts.prefix.ends_with(".IN"))) {
        const std::string endings = parts.prefix.ends_with(".in") ? ".ou# .out#" : ".OU# .OUT#";
        readings.push_back({with_endings(without_ending(parts.prefix, ".in .IN"),
                                         replace_all(endings, "#", parts.id), true)});
    }
    // "any words 2-1.in"
    stem = without_ending(name, ".in .IN");
    const std::vector<std::string> outputs = with_endings(stem, ".out .ans .OUT .ANS", false);
    if (const NumberedStem parts = numbered(stem);
        !parts.id.empty() && !parts.subtask.empty() && !has_digit(parts.prefix)) {
        readings.push_back({outputs, parse_decimal(parts.id), parse_decimal(parts.subtask)});
    }
    // "1-any words.in"
    if (const size_t end = stem.find_first_not_of(kDecimalDigits);
        end != 0 && end != std::string::npos && (stem[end] == '-' || stem[end] == '_')) {
        readings.push_back({outputs, parse_decimal(stem.substr(0, end))});
    }
    return readings;
}

// Run by run, of digits or of anything else. Unlike natural_less, "01b" comes before "1a".
bool hydro_name_less(std::string_view left, std::string_view right) {
    const auto take_run = [](std::string_view& text) {
        const std::string_view run =
            text.substr(0, is_digit(text.front()) ? text.find_first_not_of(kDecimalDigits)
                                                  : text.find_first_of(kDecimalDigits));
        text.remove_prefix(run.size());
        return run;
    };
    while (!left.empty() && !right.empty()) {
        const std::string_view one = take_run(left);
        const std::string_view other = take_run(right);
        if (is_digit(one.front()) && is_digit(other.front()) &&
            problem::parse_decimal(one) != problem::parse_decimal(other)) {
            return problem::parse_decimal(one) < problem::parse_decimal(other);
        }
        if (one != other) {
            return one < other;
        }
    }
    return !right.empty();
}

}  // namespace

HydroSubtasks subtasks_by_names(const HydroFiles& files) {
    using enum HydroSubtask::Type;
    std::map<double, HydroSubtask> by_id;
    for (const std::string& name : files.names()) {
        for (const NameReading& reading : readings_of(name)) {
            const auto output = std::ranges::find_if(reading.outputs, [&](const std::string& one) {
                return one != name && files.has(one);
            });
            if (output != reading.outputs.end()) {
                // Its first file decides how a subtask is scored.
                const HydroSubtask fresh{reading.subtask.value_or(1),
                                         reading.subtask ? kMin : kSum};
                by_id.try_emplace(reading.subtask.value_or(1), fresh)
                    .first->second.cases.push_back({reading.id, name, *output});
                break;
            }
        }
    }
    HydroSubtasks subtasks;
    for (auto& [id, subtask] : by_id) {
        std::ranges::sort(subtask.cases, hydro_name_less, &HydroCase::input);
        subtasks.push_back(std::move(subtask));
    }
    return subtasks;
}

}  // namespace judge::exchange
