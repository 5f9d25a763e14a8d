#include "check/protocol.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::check {
namespace {

constexpr int kExitRejected = 43;
constexpr Bytes kMaxStaffMessageSize = 16 * kKiB;

// Without blanks at its end. Those at its start may be part of a picture.
std::string feedback_file(const sandbox::Facts& facts, const std::string& name, Bytes at_most) {
    const Blob* file = find_blob(facts.files, name);
    std::string text = file != nullptr ? file->text(at_most) : "";
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    return text;
}

Text in_each_locale(std::string_view complaint) {
    constexpr std::string_view kChinese = "zh: ";
    std::string plain;
    std::string chinese;
    for (const std::string_view line : split_lines(complaint)) {
        const bool is_chinese = line.starts_with(kChinese);
        (is_chinese ? chinese : plain).append(line.substr(is_chinese ? kChinese.size() : 0)) +=
            '\n';
    }
    Text text = trim(plain.empty() ? chinese : plain);
    if (!chinese.empty()) {
        text.set(Locale::kChinese, std::string(trim(chinese)));
    }
    return text;
}

Text ending_of(const sandbox::Facts& facts) {
    switch (facts.breach) {
        case sandbox::Breach::kNone:
            return facts.signal != 0 ? say("tool.signal", ::strsignal(facts.signal))
                                     : say("tool.status", facts.exit_status);
        case sandbox::Breach::kCpu:
        case sandbox::Breach::kWall:
            return say("tool.time");
        case sandbox::Breach::kMemory:
        case sandbox::Breach::kAllocation:
            return say("tool.memory");
        case sandbox::Breach::kStarved:
        case sandbox::Breach::kKilled:
            return say("run.machine");
        default:
            return say("tool.limit");
    }
}

std::optional<Score> score_in(const sandbox::Facts& facts) {
    std::optional<Score> score;
    for (const bool is_multiplier : {false, true}) {
        const std::string name = is_multiplier ? "score_multiplier.txt" : "score.txt";
        if (find_blob(facts.files, name) == nullptr) {
            continue;
        }
        if (score) {
            throw JudgeError(say("checker.two_scores"));
        }
        const std::string text = feedback_file(facts, name, kKiB);
        const std::optional<double> value = parse_score(text);
        if (!value || (is_multiplier && (*value < 0 || *value > 1))) {
            throw JudgeError(say("checker.bad_score", name, text));
        }
        score = Score{*value, is_multiplier};
    }
    return score;
}

}  // namespace

std::optional<double> parse_score(std::string_view text) {
    text = trim(text);
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

void add_test_file(sandbox::Request& tool, const std::string& name, const Blob& content) {
    std::erase_if(tool.files, [&](const NamedBlob& file) { return file.name == name; });
    tool.files.push_back({name, content});
}

void fail_on_tool(std::string_view role, const sandbox::Facts& facts) {
    const std::string_view words =
        trim(std::string_view(facts.error_output).substr(0, kMaxMessageSize));
    throw JudgeError(say("tool.failed", say("role." + std::string(role)), ending_of(facts)) +
                     (words.empty() ? "" : ": " + std::string(words)));
}

std::optional<Text> run_validator(Sandbox& sandbox, sandbox::Request tool, const Blob& input,
                                  int valid_status) {
    tool.policy = sandbox::Policy::kTool;
    tool.input = input;
    const sandbox::Facts facts = sandbox.run(std::move(tool));
    if (facts.exited_with(valid_status)) {
        return std::nullopt;
    }
    if (facts.breach != sandbox::Breach::kNone) {
        fail_on_tool("validator", facts);
    }
    // Any other ending refuses the input, a failed assertion included.
    const std::string words = facts.error_output + facts.output.text(kMaxMessageSize);
    if (const std::string_view complaint = trim(words); !complaint.empty()) {
        return in_each_locale(complaint.substr(0, kMaxMessageSize));
    }
    return say("validator.silent", ending_of(facts), valid_status);
}

sandbox::Request checker_request(sandbox::Request tool, const CheckedFiles& files) {
    tool.policy = sandbox::Policy::kTool;
    add_test_file(tool, "test.in", files.input);
    add_test_file(tool, "test.ans", files.answer);
    tool.collect = "feedback";
    tool.command.insert(tool.command.end(), {"test.in", "test.ans", "feedback/"});
    tool.input = files.output;
    return tool;
}

Text feedback_text(const sandbox::Facts& facts, const std::string& stem,
                   const std::string& extension, Bytes at_most) {
    Text text = feedback_file(facts, stem + extension, at_most);
    for (const Locale locale : kLocales) {
        const std::string name = std::string(stem).append(".").append(code_of(locale)) + extension;
        if (std::string words = feedback_file(facts, name, at_most); !words.empty()) {
            text.set(locale, std::move(words));
        }
    }
    return text;
}

Judgement checker_judgement(const sandbox::Facts& facts) {
    if (!facts.exited_with(kExitAccepted) && !facts.exited_with(kExitRejected)) {
        fail_on_tool("checker", facts);
    }
    Judgement judgement{
        .accepted = facts.exited_with(kExitAccepted),
        .message = feedback_text(facts, "teammessage", ".txt", kMaxMessageSize),
        .staff_message = feedback_file(facts, "judgemessage.txt", kMaxStaffMessageSize)};
    if (judgement.accepted) {
        judgement.score = score_in(facts);
    } else {
        judgement.in_output.line =
            std::strtoul(feedback_file(facts, "line.txt", kKiB).c_str(), nullptr, 10);
        if (judgement.message.empty()) {
            judgement.message = say("checker.silent");
        }
    }
    return judgement;
}

}  // namespace judge::check
