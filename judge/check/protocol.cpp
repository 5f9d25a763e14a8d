#include "check/protocol.hpp"

#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

constexpr int kExitAccepted = 42;
constexpr int kExitRejected = 43;
constexpr Bytes kMaxMessageSize = 2 * kKiB;

// Without blanks at its end. Those at its start may be part of a picture.
std::string feedback_file(const Facts& facts, const std::string& name, Bytes at_most) {
    const Blob* file = find_blob(facts.files, name);
    std::string text = file != nullptr ? file->text(at_most) : "";
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    return text;
}

Text ending_of(const Facts& facts) {
    switch (facts.breach) {
        case Breach::kNone:
            return facts.signal != 0 ? say("tool.signal", ::strsignal(facts.signal))
                                     : say("tool.status", facts.exit_status);
        case Breach::kCpu:
        case Breach::kWall:
            return say("tool.time");
        case Breach::kMemory:
        case Breach::kAllocation:
            return say("tool.memory");
        case Breach::kStarved:
        case Breach::kKilled:
            return say("run.machine");
        default:
            return say("tool.limit");
    }
}

}  // namespace

void fail_on_tool(std::string_view role, const Facts& facts) {
    const std::string_view words =
        trim(std::string_view(facts.error_output).substr(0, kMaxMessageSize));
    throw JudgeError(say("tool.failed", say("role." + std::string(role)), ending_of(facts)) +
                     (words.empty() ? "" : ": " + std::string(words)));
}

std::optional<std::string> run_validator(Sandbox& sandbox, Request tool, const Blob& input) {
    tool.policy = Policy::kTool;
    tool.input = input;
    const Facts facts = sandbox.run(std::move(tool));
    if (facts.exited_with(kExitAccepted)) {
        return std::nullopt;
    }
    if (facts.breach != Breach::kNone) {
        fail_on_tool("validator", facts);
    }
    // Any other ending refuses the input, a failed assertion included.
    const std::string words = facts.error_output + facts.output.text(kMaxMessageSize);
    if (const std::string_view complaint = trim(words); !complaint.empty()) {
        return std::string(complaint.substr(0, kMaxMessageSize));
    }
    return say("validator.silent", ending_of(facts)).english();
}

Request checker_request(Request tool, const CheckedFiles& files) {
    tool.policy = Policy::kTool;
    tool.files.insert(tool.files.end(), {{"test.in", files.input}, {"test.ans", files.answer}});
    tool.collect = "feedback";
    tool.command.insert(tool.command.end(), {"test.in", "test.ans", "feedback/"});
    tool.input = files.output;
    return tool;
}

Text feedback_text(const Facts& facts, const std::string& stem, const std::string& extension,
                   Bytes at_most) {
    Text text = feedback_file(facts, stem + extension, at_most);
    for (const Locale locale : kLocales) {
        const std::string name = std::string(stem).append(".").append(code_of(locale)) + extension;
        if (std::string words = feedback_file(facts, name, at_most); !words.empty()) {
            text.set(locale, std::move(words));
        }
    }
    return text;
}

Judgement run_checker(Sandbox& sandbox, Request tool, const CheckedFiles& files,
                      const std::vector<std::string>& args) {
    tool = checker_request(std::move(tool), files);
    tool.command.insert(tool.command.end(), args.begin(), args.end());
    const Facts facts = sandbox.run(std::move(tool));
    if (!facts.exited_with(kExitAccepted) && !facts.exited_with(kExitRejected)) {
        fail_on_tool("checker", facts);
    }
    Judgement judgement{.accepted = facts.exited_with(kExitAccepted),
                        .message = feedback_text(facts, "teammessage", ".txt", kMaxMessageSize)};
    if (!judgement.accepted) {
        judgement.in_output.line =
            std::strtoul(feedback_file(facts, "line.txt", kKiB).c_str(), nullptr, 10);
        if (judgement.message.empty()) {
            judgement.message = say("checker.silent");
        }
    }
    return judgement;
}

}  // namespace judge
