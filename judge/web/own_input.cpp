#include "web/own_input.hpp"

#include "base/shell_line.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/clipping.hpp"
#include "engine/harness/panes.hpp"
#include "problem/course/run_files.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kGivenPrefix = "files/";
// Evidence shows only a test's first files, so it takes fewer to be sure that they are all.
constexpr size_t kMostFilesKnownWhole = engine::kMostFilePanes - 1;

}  // namespace

store::TypedFiles typed_input(const RequestContext& context) {
    store::TypedFiles typed{{"input", context.text_area("input")}};
    if (!context.field("args").empty()) {
        typed.push_back({"args", context.field("args")});
    }
    for (size_t i = 0; context.request.form.contains("given-name-" + std::to_string(i)); ++i) {
        const std::string name = context.field("given-name-" + std::to_string(i));
        const std::string text = context.text_area("given-text-" + std::to_string(i));
        if (!name.empty() || !text.empty()) {
            typed.push_back({std::string(kGivenPrefix) + name, text});
        }
    }
    return typed;
}

std::optional<store::TypedFiles> as_typed(const worker::OwnInput& own) {
    store::TypedFiles typed{{"input", own.input}};
    bool can_be_typed = std::ranges::all_of(
        own.args, [](const std::string& arg) { return printable_line(arg) == arg; });
    if (!own.args.empty()) {
        typed.push_back({"args", shell_line(own.args)});
    }
    for (const auto& [name, text] : own.files) {
        can_be_typed &= printable_line(name) == name && trim(name) == name &&
                        !contains(text, "\r") && printable(text) == text;
        typed.push_back({std::string(kGivenPrefix) + name, text});
    }
    return can_be_typed ? std::optional(typed) : std::nullopt;
}

std::optional<worker::OwnInput> given_in(const engine::Evidence& evidence) {
    using Role = engine::Pane::Role;
    // Often it is only the output that was cut.
    const auto is_part = [&](const Blob& text) {
        return text.size() > worker::kMaxOwnInput ||
               (evidence.is_cut && engine::may_be_clipped(text));
    };
    if (is_part(evidence.input()) ||
        !(evidence.has(Role::kInput) || evidence.has(Role::kInteractorInput) ||
          evidence.has(Role::kCommand))) {
        return std::nullopt;
    }
    worker::OwnInput own{evidence.input().text(), evidence.args};
    for (const engine::Pane& pane : evidence.panes) {
        if (pane.role != Role::kGivenFile) {
            continue;
        }
        if (pane.is_bytes || is_part(pane.text) || own.files.size() == kMostFilesKnownWhole) {
            return std::nullopt;
        }
        own.files.push_back({pane.name, pane.text.text()});
    }
    return own;
}

worker::OwnInput own_input_of(const store::TypedFiles& typed) {
    worker::OwnInput own;
    for (const auto& [name, text] : typed) {
        if (name.starts_with(kGivenPrefix)) {
            own.files.push_back({std::string(trim(name.substr(kGivenPrefix.size()))), text});
        } else if (name == "args") {
            own.args = split_shell_line(text);
        } else {
            own.input = text;
        }
    }
    require_runnable(own);
    return own;
}

void require_runnable(const worker::OwnInput& own) {
    const auto refuse = [](const Text& fault) {
        if (!fault.empty()) {
            throw UserError(fault);
        }
    };
    refuse(problem::fault_of_args(own.args));
    if (own.files.size() > problem::kMaxRunFiles) {
        refuse(say("run_file.too_many", say("site.run.own"), problem::kMaxRunFiles));
    }
    Bytes size = own.input.size();
    for (const intake::SubmittedFile& file : own.files) {
        refuse(file.name.empty() ? say("site.run.no_name")
                                 : problem::fault_of_file_name(file.name));
        for (const intake::SubmittedFile& other : own.files) {
            if (&other != &file && is_within(other.name, file.name)) {
                refuse(say("site.run.same_name", file.name));
            }
        }
        size += file.bytes.size();
    }
    if (size > worker::kMaxOwnInput) {
        throw HttpError(
            413, say("file.too_big", say("site.run.own"), format_size(worker::kMaxOwnInput)));
    }
}

Json own_input_data(const store::TypedFiles& typed) {
    Json data{{"input", textarea_html("")}, {"args", ""}, {"given", Json::array()}};
    for (const auto& [name, text] : typed) {
        if (name.starts_with(kGivenPrefix)) {
            data["given"].push_back({{"number", std::to_string(data["given"].size())},
                                     {"given_name", name.substr(kGivenPrefix.size())},
                                     {"given_text", textarea_html(text)}});
        } else {
            data[name == "args" ? "args" : "input"] = name == "args" ? text : textarea_html(text);
        }
    }
    return data;
}

bool takes_files(const Problem& problem) {
    return !problem.files.empty() ||
           std::ranges::any_of(problem.tests,
                               [](const problem::Test& test) { return !test.files.empty(); });
}

}  // namespace judge::web
