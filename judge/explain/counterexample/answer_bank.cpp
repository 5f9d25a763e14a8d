#include "explain/counterexample/answer_bank.hpp"

#include "base/json.hpp"
#include "explain/counterexample/inputs.hpp"

namespace judge {
namespace {

constexpr std::pair<size_t, size_t> kBankPlan[] = {{1, 3},  {2, 16}, {3, 48},  {4, 48}, {5, 32},
                                                   {6, 32}, {8, 48}, {10, 32}, {14, 24}};
constexpr Bytes kLargestBanked = 4 * kKiB;

}  // namespace

Bank fill_bank(Inputs& inputs, unsigned jobs) {
    const Problem& problem = inputs.revision().problem();
    Bank bank{.is_inferred = inputs.generates_by_format() && inputs.is_unchecked()};
    if (!problem.reference || problem.is_lab || problem.interactive || !inputs.can_generate()) {
        return bank;
    }
    std::set<Digest> taken;
    for (size_t test = 0; test < problem.tests.size(); ++test) {
        if (problem.groups[problem.tests[test].group].hidden) {
            taken.insert(inputs.revision().tests().hashes(test).input);
        }
    }
    for (const auto& draws : kBankPlan) {
        std::vector<std::optional<TestData>> made(draws.second);
        parallel_for(made.size(), jobs, [&](size_t number) {
            const std::optional<Blob> input = inputs.generated(draws.first, number);
            const std::optional<TestData> data = input ? inputs.with_answer(*input) : std::nullopt;
            if (data && data->input.size() + data->answer.size() <= kLargestBanked &&
                (!inputs.generates_by_format() || inputs.is_vouched_for(*data))) {
                made[number] = data;
            }
        });
        for (const std::optional<TestData>& data : made) {
            if (data && taken.insert(hash_of(data->input)).second) {
                bank.inputs[draws.first].push_back(data->input.text());
                bank.answers[data->input.text()] = data->answer.text();
            }
        }
    }
    return bank;
}

std::string bank_text(const Bank& bank) {
    Json rows = Json::array();
    for (const auto& [size, inputs] : bank.inputs) {
        for (const std::string& input : inputs) {
            rows.push_back({{"size", size}, {"input", input}, {"answer", bank.answers.at(input)}});
        }
    }
    return dump_json({{"schema", 1}, {"inferred", bank.is_inferred}, {"inputs", rows}}) + "\n";
}

Bank read_bank(const Problem& problem) {
    if (problem.bank.empty() || problem.reference) {
        return {};
    }
    const Settings file = Settings::load(problem.bank);
    file.require_schema(1);
    Bank bank{.is_inferred = file.get_or("inferred", false)};
    for (const Settings& row : file.objects("inputs")) {
        const auto input = row.get<std::string>("input");
        bank.inputs[row.get<size_t>("size")].push_back(input);
        bank.answers[input] = row.get<std::string>("answer");
    }
    return bank;
}

}  // namespace judge
