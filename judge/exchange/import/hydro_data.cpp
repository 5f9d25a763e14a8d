// Reads the files, config.yaml and config.ini as Hydro's hydrojudge/src/cases.ts does.

#include "exchange/import/hydro_data.hpp"

#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/exactness.hpp"
#include "intake/file_names.hpp"

namespace judge::exchange {
namespace {

constexpr double kMostHydroScore = 1e6;

using HydroUnits = std::map<std::string, double>;

// In the unit that a bare number has. Absent if it is no amount.
std::optional<double> hydro_amount(const std::string& text, const HydroUnits& units) {
    const size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> number = problem::parse_decimal(text.substr(0, end));
    if (number && end == text.size()) {
        // What a fraction means depends on whether it is quoted.
        return *number == std::floor(*number) ? number : std::nullopt;
    }
    const auto unit = units.find(to_lower(text.substr(end)));
    return number > 0 && unit != units.end() ? std::optional(*number * unit->second) : std::nullopt;
}

double hydro_milliseconds(const std::string& text) {
    const std::optional<double> time =
        hydro_amount(text, {{"s", 1000}, {"ms", 1}, {"m", 1}, {"us", 0.001}, {"u", 0.001}});
    if (!time || (*time > 0 && *time < 1)) {
        refuse_setting("time: " + text);
    }
    return std::floor(*time);
}

double hydro_mebibytes(const std::string& text) {
    const std::optional<double> memory = hydro_amount(
        text,
        {{"k", 1 / 1024.0}, {"kb", 1 / 1024.0}, {"m", 1}, {"mb", 1}, {"g", 1024}, {"gb", 1024}});
    if (!memory) {
        refuse_setting("memory: " + text);
    }
    return std::ceil(*memory);
}

std::optional<double> hydro_id(const problem::Yaml& settings) {
    return settings["id"] ? std::optional(settings["id"].number(0, 1e15, 0)) : std::nullopt;
}

std::vector<HydroCase> hydro_cases(const problem::Yaml& list) {
    std::vector<HydroCase> cases;
    for (const problem::Yaml& test : list.items()) {
        allow_hydro_keys(test, " id input output score time memory ");
        cases.push_back({hydro_id(test), test["input"].text(), test["output"].text(),
                         test["score"].number(0, kMostHydroScore, 0), hydro_limits(test)});
    }
    return cases;
}

HydroSubtask::Type hydro_type(const std::string& name) {
    using enum HydroSubtask::Type;
    if (name != "min" && name != "max" && name != "sum") {
        refuse_setting("type: " + name);
    }
    return name == "min" ? kMin : name == "max" ? kMax : kSum;
}

// The whole number at its start, or 0.
double leading_number(std::string_view text) {
    text = trim(text);
    return problem::parse_decimal(text.substr(0, text.find_first_not_of("+-0123456789")))
        .value_or(0);
}

}  // namespace

HydroFiles::HydroFiles(const fs::path& folder) : folder_(folder) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        for (const fs::directory_entry& file : entry.is_directory() && !entry.is_symlink()
                                                   ? list_folder(entry)
                                                   : std::vector{entry}) {
            if (!file.is_directory()) {
                paths_.emplace(file.path().filename(), file.path().lexically_relative(folder));
            }
        }
    }
}

std::vector<std::string> HydroFiles::names() const {
    std::vector<std::string> names;
    for (const auto& [name, path] : paths_) {
        names.push_back(name);
    }
    return names;
}

fs::path HydroFiles::find(const std::string& name) const {
    const auto [first, end] = paths_.equal_range(name.substr(name.find('/') + 1));
    if (first != end && std::next(first) != end) {
        throw UserError(
            say("import.same_name", first->second.string(), std::next(first)->second.string()));
    }
    return file_in(folder_, first != end ? first->second.string() : name);
}

void allow_hydro_keys(const problem::Yaml& settings, std::string_view known) {
    std::set<std::string> seen;
    std::vector<std::string> unknown;
    for (const std::string& key : settings.keys()) {
        if (!seen.insert(key).second) {
            throw UserError(say("import.key_twice", key));
        }
        if (contains(key, " ") || !contains(known, " " + key + " ")) {
            unknown.push_back(key);
        }
    }
    if (!unknown.empty()) {
        throw UserError(say("import.unknown_keys", intake::list_of_names(unknown)));
    }
}

HydroLimits hydro_limits(const problem::Yaml& settings) {
    return {hydro_milliseconds(settings["time"].text("0")),
            hydro_mebibytes(settings["memory"].text("0"))};
}

HydroSubtasks subtasks_in_yaml(const problem::Yaml& config) {
    if (std::vector<HydroCase> cases = hydro_cases(config["cases"]); !cases.empty()) {
        return {{.type = HydroSubtask::Type::kSum, .cases = std::move(cases)}};
    }
    HydroSubtasks subtasks;
    for (const problem::Yaml& subtask : config["subtasks"].items()) {
        allow_hydro_keys(subtask, " id type score time memory if cases ");
        subtasks.push_back({.id = hydro_id(subtask),
                            .type = hydro_type(subtask["type"].text("min")),
                            .score = subtask["score"].number(0, kMostHydroScore, 0),
                            .limits = hydro_limits(subtask),
                            .required = subtask["if"].numbers(),
                            .cases = hydro_cases(subtask["cases"])});
        if (subtasks.back().cases.empty()) {
            throw UserError(say("import.no_cases", subtasks.size()));
        }
    }
    return subtasks;
}

// A count, and then "input|output|seconds|score|KiB" for each test.
HydroSubtasks subtasks_in_ini(const std::string& text) {
    const std::vector<std::string_view> lines = split_lines(text);
    const double count = lines.empty() ? 0 : leading_number(lines.front());
    HydroSubtasks subtasks;
    for (size_t line = 1; static_cast<double>(line) <= count; ++line) {
        const std::string parted = line < lines.size() ? replace_all(lines[line], "|", "\n") : "";
        const std::vector<std::string_view> fields = split_lines(parted);
        const double score = fields.size() > 3 ? leading_number(fields[3]) : 0;
        if (fields.size() < 3 || score < 0 || score > kMostHydroScore) {
            throw UserError(say("import.bad_ini", line + 1));
        }
        const bool has_memory = fields.size() > 4 && !trim(fields[4]).empty();
        const double memory = has_memory ? std::floor(leading_number(fields[4]) / 1024) : 256;
        exact_memory_limit(memory);
        subtasks.push_back(
            {.score = score,
             .limits = {hydro_milliseconds(std::string(fields[2]) + "s"), memory},
             .cases = {{.input = std::string(fields[0]), .output = std::string(fields[1])}}});
    }
    return subtasks;
}

}  // namespace judge::exchange
