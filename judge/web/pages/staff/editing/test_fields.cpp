#include "web/pages/staff/editing/test_fields.hpp"

#include <algorithm>

#include "base/shell_line.hpp"
#include "problem/course/run_files.hpp"
#include "problem/course/test_files.hpp"
#include "web/own_input.hpp"
#include "web/pages/kept_upload.hpp"

namespace judge::web {
namespace {

// A browser sends a file's name without its folder, so that is taken from the arguments.
std::string path_of_upload(const std::string& name, const problem::Args& args) {
    std::string found;
    for (const std::string& arg : args) {
        const fs::path path = fs::path(arg).lexically_normal();
        if (path == name || (found.empty() && path.filename() == name &&
                             problem::fault_of_file_name(path).empty())) {
            found = path;
        }
    }
    return found.empty() ? name : found;
}

}  // namespace

author::NewTest pasted_test(const RequestContext& context, const Problem& problem,
                            std::vector<NamedBlob> kept) {
    const auto given = [&](const char* field) {
        const std::string value = context.trimmed_field(field);
        return value.empty() ? std::nullopt : std::optional(value);
    };
    worker::OwnInput own{.args = split_shell_line(context.field("args"))};
    std::vector<FormField> files = sent_files(context);
    for (FormField& file : files) {
        file.file_name = path_of_upload(file.file_name, own.args);
        own.files.push_back({file.file_name, ""});
    }
    require_runnable(own);
    if (!given("input") && own.args.empty() && own.files.empty() && kept.empty() &&
        !problem.has_commands()) {
        throw UserError(say("site.tests.no_input"));
    }
    author::NewTest test{
        .input = {context.words(say("result.input")), Blob::of(context.field("input"))},
        .naming = {given("group"), given("name")},
        .run = {.args = own.args}};
    for (const FormField& file : files) {
        test.run.files.push_back({file.file_name, Blob::of(file.value)});
    }
    for (NamedBlob& file : kept) {
        if (find_blob(test.run.files, file.name) == nullptr) {
            test.run.files.push_back(std::move(file));
        }
    }
    std::ranges::sort(test.run.files, {}, &NamedBlob::name);
    if (given("answer")) {
        test.answer = {context.words(say("site.tests.answer")), Blob::of(context.field("answer"))};
    }
    return test;
}

Json group_options(const RequestContext& context, const Problem& problem, std::string chosen) {
    std::vector<problem::Group> groups = problem.groups;
    if (std::ranges::count(groups, problem::kSampleGroup, &problem::Group::name) == 0) {
        groups.insert(groups.begin(), {.name = std::string(problem::kSampleGroup)});
    }
    // The first test is the one that the statement shows.
    chosen = chosen.empty() && problem.tests.empty() ? problem::kSampleGroup : chosen;
    Json options;
    for (const problem::Group& group : groups) {
        chosen = chosen.empty() && group.name != problem::kSampleGroup ? group.name : chosen;
        options.push_back(option_data(
            group.name,
            group.name + (group.hidden ? " " + context.words(say("site.tests.hidden")) : ""),
            chosen));
    }
    return options;
}

}  // namespace judge::web
