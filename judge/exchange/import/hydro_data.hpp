#pragma once

// A Hydro problem's test data, as its judge sees it.

#include <map>

#include "exchange/import/readers.hpp"
#include "problem/yaml.hpp"

namespace judge::exchange {

// Hydro keeps a problem's files in one list, and brings those of subfolders into it.
class HydroFiles {
public:
    explicit HydroFiles(const fs::path& folder);

    std::vector<std::string> names() const;  // by their bytes
    bool has(const std::string& name) const { return paths_.contains(name); }
    // By a name in the settings. A UserError if no file has it, or several.
    fs::path find(const std::string& name) const;

private:
    fs::path folder_;
    std::multimap<std::string, fs::path> paths_;
};

// As in Hydro, 0 stands for a score or a limit that is not given.
struct HydroLimits {
    double milliseconds = 0;
    double mebibytes = 0;
};

struct HydroCase {
    std::optional<double> id;
    std::string input;  // either may be empty, for an empty file
    std::string output;
    double score = 0;
    HydroLimits limits;
};

struct HydroSubtask {
    enum class Type { kMin, kMax, kSum };
    std::optional<double> id;
    Type type = Type::kMin;
    double score = 0;
    HydroLimits limits;
    std::vector<double> required;  // ids
    std::vector<HydroCase> cases;
};

using HydroSubtasks = std::vector<HydroSubtask>;

// Refuses any other key, and one that is there twice. `known` has a blank round each key.
void allow_hydro_keys(const problem::Yaml& settings, std::string_view known);
HydroLimits hydro_limits(const problem::Yaml& settings);

// The three ways to state subtasks.
HydroSubtasks subtasks_in_yaml(const problem::Yaml& config);
HydroSubtasks subtasks_in_ini(const std::string& text);
HydroSubtasks subtasks_by_names(const HydroFiles& files);

// As hidden groups, with the points that Hydro would give.
void add_hydro_subtasks(const ImportJob& job, const HydroFiles& files, HydroSubtasks subtasks,
                        const HydroLimits& limits, Problem& problem);

}  // namespace judge::exchange
