#include "report/statement.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/judge.hpp"
#include "engine/outcome.hpp"
#include "engine/score.hpp"
#include "report/markdown/markdown.hpp"

namespace judge::report {
namespace {

constexpr Bytes kMaxStatementSize = kMiB;
constexpr Bytes kMaxSampleSize = 64 * kKiB;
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

std::vector<problem::SampleFiles> sample_test_files(const Problem& problem) {
    std::vector<problem::SampleFiles> samples;
    for (const problem::Test& test : problem.tests) {
        if (problem.groups.at(test.group).name == problem::kSampleGroup) {
            samples.push_back({test.name, test.input, test.answer});
        }
    }
    return samples;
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

Text samples_markdown(const Problem& problem) {
    Text text;
    size_t number = 0;
    for (const Sample& sample : samples_of(problem)) {
        ++number;
        text = text + (number == 1 ? "### " : "\n### ");
        if (sample.interaction.empty()) {
            text = text + say("statement.input", number) + "\n\n" +
                   markdown_code_block(sample.input) + "\n### " + say("statement.output", number) +
                   "\n\n" + markdown_code_block(sample.answer);
        } else {
            text = text + say("package.interaction", number) + "\n\n" +
                   markdown_code_block(sample.interaction);
        }
    }
    return number == 0 ? say("statement.no_samples") + "\n" : text;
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
    const auto fits = [](const fs::path& file) {
        return !file.empty() && fs::file_size(file) <= kMaxSampleSize;
    };
    std::vector<Sample> samples;
    for (const problem::SampleFiles& files :
         problem.shown_samples.value_or(sample_test_files(problem))) {
        if (fits(files.interaction)) {
            samples.push_back(interaction_sample(files));
        } else if (fits(files.input) && fits(files.answer)) {
            samples.push_back(
                {files.name, read_problem_text(files.input), read_problem_text(files.answer)});
        }
    }
    return samples;
}

std::string statement_markdown(const Problem& problem, const Languages& languages, Locale locale,
                               const std::optional<std::string>& samples) {
    std::string pattern = with_section(statement_pattern(problem, locale), "limits", locale);
    // One that was imported may show samples of its own.
    pattern = !problem.harness->takes_input || contains(pattern, "```input1")
                  ? pattern
                  : with_section(pattern, "samples", locale);
    const auto is_placeholder = [](std::string_view line) {
        return trim(line) == "{{limits}}" || trim(line) == "{{samples}}";
    };
    if (std::ranges::count_if(split_lines(pattern), is_placeholder) > kMaxPlaceholders) {
        throw JudgeError(say("statement.repeated_lines", kMaxPlaceholders));
    }
    std::string markdown;
    for (const std::string_view line : split_lines(pattern)) {
        if (trim(line) == "{{limits}}") {
            markdown += limits_markdown(problem, languages).in(locale);
        } else if (trim(line) == "{{samples}}") {
            markdown += samples ? *samples : samples_markdown(problem).in(locale);
        } else {
            markdown.append(line).append("\n");
        }
    }
    return markdown;
}

}  // namespace judge::report
