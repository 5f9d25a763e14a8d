#include "report/statement.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/shell.hpp"
#include "base/strings.hpp"
#include "engine/harness/written_files.hpp"
#include "engine/judge.hpp"
#include "engine/outcome.hpp"
#include "engine/score.hpp"
#include "engine/secret_files.hpp"
#include "problem/tidy.hpp"
#include "report/markdown/markdown.hpp"

namespace judge::report {
namespace {

constexpr Bytes kMaxStatementSize = kMiB;
constexpr Bytes kMaxSampleSize = 64 * kKiB;
constexpr Bytes kMaxShownFileSize = 4 * kKiB;
constexpr int kMaxPlaceholders = 16;

// The user did not give these files, so their faults are the problem's.
std::string read_problem_text(const fs::path& path) {
    try {
        return read_text_file(path, kMaxStatementSize);
    } catch (const UserError& error) {
        throw JudgeError(error.text());
    }
}

Text limits_markdown(const Problem& problem, const Languages& languages) {
    Text table = "| " + say("column.language") + " | " + say("column.time_limit") + " | " +
                 say("column.memory_limit") + " |\n|---|---|---|\n";
    for (const Language& language : languages.all()) {
        if (!engine::takes_language(problem, language, languages)) {
            continue;
        }
        const problem::ProblemLimits limits = engine::limits_for(language, problem.limits);
        table = table + ("| " + language.name + " | ") + time_limit_text(limits) +
                (" | " + format_size(limits.memory) + " |\n");
    }
    return engine::has_test_limits(problem) ? table + "\n" + say("statement.test_limits") + "\n"
                                            : table;
}

Text rules_markdown(const problem::SourceRules& rules) {
    std::string forbidden;
    for (const std::string& name : rules.forbid) {
        forbidden += (forbidden.empty() ? "" : ", ") + markdown_code(name);
    }
    Text list = forbidden.empty() ? Text() : "- " + say("rules.says_forbid", forbidden) + "\n";
    for (const std::string& name : rules.recursive) {
        list = list + "- " + say("rules.says_recursive", markdown_code(name)) + "\n";
    }
    for (const std::string& name : rules.no_loops) {
        list = list + "- " + say("rules.says_no_loops", markdown_code(name)) + "\n";
    }
    return rules.empty() ? Text() : list + "\n" + say("rules.says_verdict") + "\n";
}

bool can_be_printed(const fs::path& file) {
    return !file.empty() && fs::file_size(file) <= kMaxSampleSize &&
           !problem::is_binary(open_file(file, kMaxSampleSize));
}

std::vector<SampleFile> sample_files(const problem::Files& paths) {
    std::vector<SampleFile> files;
    for (const auto& [name, path] : paths) {
        SampleFile& file = files.emplace_back(SampleFile{name, fs::file_size(path)});
        if (file.size <= kMaxShownFileSize && engine::is_text(open_file(path, kMaxShownFileSize))) {
            file.text = read_problem_text(path);
        }
    }
    return files;
}

bool have_same_bytes(const fs::path& one, const fs::path& other) {
    return fs::file_size(one) == fs::file_size(other) &&
           hash_of(open_file(one, problem::kMaxTestFileSize)) ==
               hash_of(open_file(other, problem::kMaxTestFileSize));
}

std::optional<Sample> sample_of_test(const Problem& problem, const problem::Test& test) {
    const bool has_input = !test.input.empty() || !test.is_command();
    if ((has_input && !can_be_printed(test.input)) ||
        (test.judges_output && !can_be_printed(test.answer))) {
        return std::nullopt;
    }
    Sample sample{test.name, has_input ? read_problem_text(test.input) : "",
                  test.judges_output ? read_problem_text(test.answer) : ""};
    if (test.is_command()) {
        problem::Files given = test.files;
        for (const std::string& arg : test.args) {
            if (const auto common = problem.files.find(arg); common != problem.files.end()) {
                given.insert(*common);
            }
        }
        for (const auto& common : problem.files) {
            if (test.expected_files.contains(common.first)) {
                given.insert(common);
            }
        }
        sample.command = sample_command(problem, test.args);
        sample.args = test.args;
        sample.files = sample_files(given);
        sample.expected_files = sample_files(test.expected_files);
        for (SampleFile& file : sample.expected_files) {
            file.is_unchanged =
                given.contains(file.name) &&
                have_same_bytes(given.at(file.name), test.expected_files.at(file.name));
        }
        sample.status = test.status;
        sample.judges_output = test.judges_output;
    }
    return sample;
}

Text command_markdown(const Sample& sample) {
    Text text = markdown_code_block(sample.command);
    const auto add = [&](const Text& label, std::string_view content) {
        text = text + "\n" + label + "\n\n" + markdown_code_block(content);
    };
    const auto add_files = [&](const std::string& key, const std::vector<SampleFile>& files) {
        for (const SampleFile& file : files) {
            if (file.is_unchanged) {
                text = text + "\n" + say("arguments.unchanged", markdown_code(file.name)) + "\n";
            } else if (file.text) {
                add(say(key, markdown_code(file.name)), *file.text);
            } else {
                text = text + "\n" +
                       say(key + "_unshown", markdown_code(file.name), format_size(file.size)) +
                       "\n";
            }
        }
    };
    add_files("sample.given", sample.files);
    if (!sample.input.empty()) {
        add(say("sample.input"), sample.input);
    }
    if (!sample.answer.empty()) {
        add(say("sample.output"), sample.answer);
    } else if (sample.judges_output) {
        text = text + "\n" + say("sample.no_output") + "\n";
    }
    add_files("sample.written", sample.expected_files);
    return sample.status ? text + "\n" + say("sample.status", *sample.status) + "\n" : text;
}

Sample interaction_sample(const problem::SampleFiles& files) {
    Sample sample{.name = files.name, .interaction = read_problem_text(files.interaction)};
    for (const std::string_view line : split_lines(sample.interaction)) {
        if (line.starts_with('<') || line.starts_with('>')) {
            (line.front() == '<' ? sample.input : sample.answer).append(line.substr(1)) += '\n';
        }
    }
    return sample;
}

// The problem's files that a program opens by a name of its own. Only the names are told, since the
// text may be for hidden tests.
Text unnamed_files_markdown(const Problem& problem, const std::vector<Sample>& samples) {
    problem::Files files = problem.files;
    for (const std::string& name : engine::files_for_hidden_tests(problem)) {
        files.erase(name);
    }
    for (const problem::Test& test : problem.tests) {
        for (const std::string& arg : test.args) {
            files.erase(fs::path(arg).lexically_normal());
        }
    }
    for (const Sample& sample : samples) {
        for (const SampleFile& file : sample.files) {
            files.erase(file.name);
        }
    }
    std::string names;
    for (const auto& file : files) {
        names += (names.empty() ? "" : ", ") + markdown_code(file.first);
    }
    return names.empty() ? Text() : say("arguments.common_files", names) + "\n\n";
}

Text samples_markdown(const Problem& problem) {
    const std::vector<Sample> samples = samples_of(problem);
    Text text = unnamed_files_markdown(problem, samples);
    size_t number = 0;
    for (const Sample& sample : samples) {
        ++number;
        text = text + (number == 1 ? "### " : "\n### ");
        if (!sample.command.empty()) {
            text = text + say("sample.heading", number) + "\n\n" + command_markdown(sample);
        } else if (sample.interaction.empty()) {
            text = text + say("statement.input", number) + "\n\n" +
                   markdown_code_block(sample.input) + "\n### " + say("statement.output", number) +
                   "\n\n" + markdown_code_block(sample.answer);
        } else {
            text = text + say("package.interaction", number) + "\n\n" +
                   markdown_code_block(sample.interaction);
        }
    }
    return number == 0 ? text + say("statement.no_samples") + "\n" : text;
}

std::string with_section(std::string pattern, const std::string& name, Locale locale) {
    const std::string placeholder = "{{" + name + "}}";
    for (const std::string_view line : split_lines(pattern)) {
        if (trim(line) == placeholder) {
            return pattern;
        }
    }
    return pattern + (pattern.ends_with('\n') ? "\n## " : "\n\n## ") +
           say("statement." + name).in(locale) + "\n\n" + placeholder + "\n";
}

}  // namespace

std::string sample_command(const Problem& problem, const problem::Args& args) {
    // A language has several codes, such as "py" and "python3", which all start alike.
    const auto takes_only = [&](const std::string& extension) {
        const auto is_code = [&](const std::string& code) {
            return to_lower(code).starts_with(extension);
        };
        const auto is_file = [&](const std::string& name) {
            return name.ends_with("." + extension);
        };
        return (!problem.languages.empty() && std::ranges::all_of(problem.languages, is_code)) ||
               (!problem.submit.empty() && std::ranges::all_of(problem.submit, is_file));
    };
    return shell_command(takes_only("py")     ? "python3 " + problem.id + ".py"
                         : takes_only("java") ? "java " + problem.id + ".java"
                                              : "./" + problem.id,
                         args);
}

std::string statement_pattern(const Problem& problem, Locale locale) {
    const auto own = problem.statements.find(locale);
    const problem::StatementSource statement = own != problem.statements.end() ? own->second
                                               : problem.statements.empty()
                                                   ? problem::StatementSource()
                                                   : problem.statements.begin()->second;
    if (!statement.file.empty()) {
        return read_problem_text(statement.file);
    }
    return "# " + problem.title.in(locale) + "\n" +
           (statement.body.empty() ? "" : "\n" + statement.body + "\n");
}

Text time_limit_text(const problem::ProblemLimits& limits) {
    return limits.time == Duration() ? say("package.unmeasured") : format_seconds(limits.time);
}

std::vector<Sample> samples_of(const Problem& problem) {
    std::vector<Sample> samples;
    if (!problem.shown_samples) {
        for (const problem::Test& test : problem.tests) {
            const bool is_sample = problem.groups.at(test.group).name == problem::kSampleGroup;
            if (auto sample = is_sample ? sample_of_test(problem, test) : std::nullopt) {
                samples.push_back(std::move(*sample));
            }
        }
        return samples;
    }
    for (const problem::SampleFiles& files : *problem.shown_samples) {
        if (can_be_printed(files.interaction)) {
            samples.push_back(interaction_sample(files));
        } else if (can_be_printed(files.input) && can_be_printed(files.answer)) {
            samples.push_back(
                {files.name, read_problem_text(files.input), read_problem_text(files.answer)});
        }
    }
    return samples;
}

std::string statement_markdown(const Problem& problem, const Languages& languages, Locale locale,
                               const std::optional<std::string>& samples) {
    std::string pattern = statement_pattern(problem, locale);
    pattern = problem.source_rules.empty() ? pattern : with_section(pattern, "rules", locale);
    pattern = with_section(pattern, "limits", locale);
    // One that was imported may show samples of its own.
    pattern = !problem.harness->takes_input || contains(pattern, "```input1")
                  ? pattern
                  : with_section(pattern, "samples", locale);
    const auto is_placeholder = [](std::string_view line) {
        return trim(line) == "{{limits}}" || trim(line) == "{{rules}}" ||
               trim(line) == "{{samples}}";
    };
    if (std::ranges::count_if(split_lines(pattern), is_placeholder) > kMaxPlaceholders) {
        throw JudgeError(say("statement.repeated_lines", kMaxPlaceholders));
    }
    std::string markdown;
    for (const std::string_view line : split_lines(pattern)) {
        if (trim(line) == "{{limits}}") {
            markdown += limits_markdown(problem, languages).in(locale);
        } else if (trim(line) == "{{rules}}") {
            markdown += rules_markdown(problem.source_rules).in(locale);
        } else if (trim(line) == "{{samples}}") {
            markdown += samples ? *samples : samples_markdown(problem).in(locale);
        } else {
            markdown.append(line).append("\n");
        }
    }
    return markdown;
}

}  // namespace judge::report
