// The same state, and the same call, coming round again.

#include <algorithm>

#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kEndlessLoop{"endless-loop", Strength::kSure, FaultKind::kSlow};
constexpr Rule kStuckLoop{"endless-loop", Strength::kLikely, FaultKind::kSlow, kPassedLimit};
constexpr Rule kEndlessCalls{"endless-calls", Strength::kSure, FaultKind::kMissing};
constexpr Rule kRepeatedCall{"repeated-call", Strength::kLikely, FaultKind::kSlow, kPassedLimit};

constexpr size_t kRoundsLookedAt = 200;
constexpr size_t kMostValuesTold = 3;
constexpr size_t kOftenCalled = 3;
constexpr size_t kDeepCall = 30;

using Names = std::vector<std::string_view>;

Names variables_in(const Study& study, const LoopRun& run, syntax::Span span) {
    const syntax::Code& code = run.loop->header->code();
    Names names;
    for (size_t at = span.begin; at < span.end; ++at) {
        if (!code.is(at - 1, {"."}) && std::ranges::count(names, code[at]) == 0 &&
            study.history.visible(run.call, code[at], run.header_steps.back()) != nullptr) {
            names.push_back(code[at]);
        }
    }
    return names;
}

// A step of the header before which the values are as they were before an earlier one, and from
// which all later rounds that were recorded go round in the same way.
std::optional<size_t> return_of_state(const Study& study, const LoopRun& run, const Names& names) {
    std::vector<std::string> states;
    for (size_t round = 1; round < std::min(run.header_steps.size(), kRoundsLookedAt); ++round) {
        const size_t step = run.header_steps[round];
        std::string& state = states.emplace_back(std::to_string(study.history[step].input_read));
        for (const std::string_view name : names) {
            const Value* value = study.history.visible(run.call, name, step);
            state += ";" + (value != nullptr ? study.history.content(*value, step) : "");
        }
    }
    for (size_t later = 1; later < states.size() / 2; ++later) {
        const auto now = states.begin() + static_cast<std::ptrdiff_t>(later);
        const auto earlier = std::find(states.begin(), now, *now);
        if (earlier != now && std::equal(now, states.end(), earlier) && History::is_known(*now)) {
            return run.header_steps[later + 1];
        }
    }
    return std::nullopt;
}

std::string values_text(const Study& study, size_t call, const Names& names, Moment moment) {
    std::string text;
    for (const std::string_view name :
         std::span(names).first(std::min(names.size(), kMostValuesTold))) {
        if (const Value* value = study.history.visible(call, name, moment)) {
            text += (text.empty() ? "" : ", ") + std::string(name) + " = " +
                    study.history.text(*value, moment);
        }
    }
    return text;
}

void find_endless_loop(const Study& study, Findings& found) {
    for (const LoopRun& run : study.loop_runs) {
        const Action& header = *run.loop->header;
        const std::vector<syntax::Span> clauses = header.code().split(header.span, ";");
        const bool is_there_at_end = run.loop->holds(study.trace.steps.back().place) ||
                                     study.trace.calls[study.trace.steps.back().call].depth >
                                         study.trace.calls[run.call].depth;
        // Where a loop is in its range is in no variable.
        if (run.has_ended || !is_there_at_end ||
            (header.kind == Action::Kind::kFor && clauses.size() != 3)) {
            continue;
        }
        const Names all = variables_in(study, run, header.whole().span);
        const Names tested =
            variables_in(study, run, clauses.size() == 3 ? clauses[1] : header.span);
        const std::vector<size_t>& callees = study.history.calls()[run.call].callees;
        const bool calls = !callees.empty() && study.history.calls()[callees.back()].called_at >
                                                   run.header_steps.front();
        const std::optional<size_t> for_ever =
            calls || all.empty() ? std::nullopt : return_of_state(study, run, all);
        const Names& told = tested.empty() ? all : tested;
        const std::optional<size_t> step =
            for_ever || told.empty() ? for_ever : return_of_state(study, run, told);
        if (step) {
            found.add(for_ever ? kEndlessLoop : kStuckLoop, *step,
                      [&study, &run, told, for_ever, step] {
                          return say(for_ever ? "clue.endless_loop" : "clue.stuck_loop",
                                     study.line(*step), values_text(study, run.call, told, *step));
                      });
        }
    }
}

// The arguments that tell a call from another. One that only counts the depth does not.
class CallKeys {
public:
    explicit CallKeys(const Study& study) : study_(study) {
        for (size_t call = 0; call < study.trace.calls.size(); ++call) {
            const std::optional<size_t> caller = study.trace.calls[call].caller;
            if (study.history.calls()[call].steps.empty() || !study.is_recursive(call)) {
                continue;
            }
            for (const Step::Write* argument : study.plain_arguments(call)) {
                const Value* outer = study.history.variable(
                    caller, argument->name, study.history.calls()[call].steps.front());
                const bool counts =
                    outer != nullptr && number_in(*outer) &&
                    number_in(*argument->value) == number_in(*outer).value_or(0) + 1;
                if (!counts) {
                    telling_.emplace(study.function(call), argument->name);
                }
            }
        }
    }

    Names names(size_t call) const {
        Names found;
        for (const Step::Write* argument : study_.plain_arguments(call)) {
            if (telling_.contains({study_.function(call), argument->name})) {
                found.push_back(argument->name);
            }
        }
        return found;
    }

    // Empty if nothing tells the calls apart, or not all of it is known.
    std::string key(size_t call) const {
        const Moment start = study_.history.calls()[call].steps.front() + 1;
        std::string values;
        for (const std::string_view name : names(call)) {
            const Value* value = study_.history.variable(call, name, start);
            values += ";" + (value != nullptr ? study_.history.content(*value, start) : "");
        }
        return values.empty() || !History::is_known(values) ? "" : study_.function(call) + values;
    }

private:
    const Study& study_;
    std::set<std::pair<std::string_view, std::string_view>> telling_;
};

void find_repeated_calls(const Study& study, Findings& found) {
    const CallKeys keys(study);
    std::map<std::string, std::vector<size_t>> alike;
    const std::vector<size_t>* most = nullptr;
    size_t deepest = 0;
    for (size_t call = 0; call < study.trace.calls.size(); ++call) {
        deepest = std::max(deepest, study.trace.calls[call].depth);
        if (const std::string key = study.recurses(call) ? keys.key(call) : ""; !key.empty()) {
            std::vector<size_t>& same = alike[key];
            same.push_back(call);
            most = most == nullptr || same.size() > most->size() ? &same : most;
        }
    }
    if (most == nullptr || most->size() < kOftenCalled) {
        return;
    }
    const auto encloses = [&](size_t outer, size_t inner) {
        return study.history.calls()[outer].last_step.value_or(study.history.size()) >=
               study.history.calls()[inner].steps.front();
    };
    const size_t again = (*most)[1];
    const History::Lifetime& life = study.history.calls()[again];
    const bool is_endless = encloses((*most)[0], again) && encloses(again, (*most)[2]) &&
                            deepest >= kDeepCall && !study.trace.ending.empty();
    const size_t step = life.called_at.value_or(life.steps.front());
    const Names names = keys.names(again);
    if (names.size() <= kMostValuesTold || is_endless) {
        found.add(is_endless ? kEndlessCalls : kRepeatedCall, step,
                  [&study, &life, again, step, is_endless, names, times = most->size()] {
                      return say(is_endless ? "clue.endless_calls" : "clue.repeated_call",
                                 study.line(step), study.function(again),
                                 values_text(study, again, names, life.steps.front() + 1), times);
                  });
    }
}

}  // namespace

void find_repetition(const Study& study, Findings& found) {
    if (study.trace.was_stopped && !study.trace.ending.empty()) {
        find_endless_loop(study, found);
    }
    find_repeated_calls(study, found);
}

}  // namespace judge::explain::clues
