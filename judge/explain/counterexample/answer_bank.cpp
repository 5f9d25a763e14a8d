#include "explain/counterexample/answer_bank.hpp"

#include "base/json.hpp"
#include "explain/counterexample/inputs.hpp"

namespace judge::explain {
namespace {

constexpr size_t kSizesBanked = 9;  // the first of kSmallPlan
constexpr Bytes kLargestBanked = 4 * kKiB;

}  // namespace

AnswerBank make_answer_bank(Inputs& inputs, unsigned jobs) {
    const Problem& problem = inputs.revision().problem();
    AnswerBank answer_bank{.is_inferred = inputs.generates_by_format() && inputs.is_unchecked()};
    if (!problem.reference || !problem.harness->has_answers || !inputs.can_generate()) {
        return answer_bank;
    }
    std::set<Digest> taken;
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        if (problem.groups[problem.tests[test].group].hidden) {
            taken.insert(inputs.revision().tests().hashes(test).input);
        }
    }
    for (const auto& draws : std::span(kSmallPlan).first(kSizesBanked)) {
        std::vector<std::optional<engine::TestCase>> made(draws.second);
        parallel_for(made.size(), jobs, [&](size_t number) {
            const std::optional<engine::TestCase> input = inputs.generated(draws.first, number);
            const std::optional<engine::TestCase> data =
                input && !input->is_command() ? inputs.with_answer(*input) : std::nullopt;
            if (data && data->input.size() + data->answer.size() <= kLargestBanked &&
                (!inputs.generates_by_format() || inputs.passes_vetting(*data))) {
                made[number] = data;
            }
        });
        for (const std::optional<engine::TestCase>& data : made) {
            if (data && taken.insert(hash_of(data->input)).second) {
                answer_bank.inputs[draws.first].push_back(data->input.text());
                answer_bank.answers[data->input.text()] = data->answer.text();
            }
        }
    }
    return answer_bank;
}

std::string answer_bank_text(const AnswerBank& answer_bank) {
    Json rows = Json::array();
    for (const auto& [size, inputs] : answer_bank.inputs) {
        for (const std::string& input : inputs) {
            rows.push_back(
                {{"size", size}, {"input", input}, {"answer", answer_bank.answers.at(input)}});
        }
    }
    return dump_json({{"schema", 1}, {"inferred", answer_bank.is_inferred}, {"inputs", rows}}) +
           "\n";
}

AnswerBank read_answer_bank(const Problem& problem) {
    if (problem.answer_bank.empty() || problem.reference) {
        return {};
    }
    const Settings file = Settings::load(problem.answer_bank);
    file.require_schema(1);
    AnswerBank answer_bank{.is_inferred = file.get_or("inferred", false)};
    for (const Settings& row : file.objects("inputs")) {
        const auto input = row.get<std::string>("input");
        answer_bank.inputs[row.get<size_t>("size")].push_back(input);
        answer_bank.answers[input] = row.get<std::string>("answer");
    }
    return answer_bank;
}

}  // namespace judge::explain
