#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/outcome.hpp"
#include "engine/pattern.hpp"
#include "explain/localize/switched_build.hpp"

namespace judge::explain {
namespace {

constexpr int kStoppedStatus = 124;
constexpr size_t kMaxTrialsPerBatch = 400;
constexpr Bytes kMaxOutcomesSize = 16 * kMiB;
// For a runtime to start, and for a batch to get past one trial that takes no steps and never ends.
constexpr Duration kBatchTime = 2s;
// No test may use this name.
constexpr const char* kResultsFolder = "support/out";

// A framework works and prints too, beside the solution.
Allowance with_room_for_framework(Allowance allowance, const EditableSource& editable) {
    if (editable.is_lab()) {
        allowance.time += 30ms;
        allowance.output += 32 * kKiB;
    }
    return allowance;
}

bool can_share_process(const engine::TestCase& one, const engine::TestCase& other) {
    return &one == &other ||
           (!one.is_command() && !other.is_command() && one.memory_limit == other.memory_limit);
}

// Takes what `head` announces from `text`. Empty if it was cut short.
std::optional<sandbox::Facts> take_facts(std::string_view head, std::string_view& text,
                                         const engine::TestCase& test) {
    const std::vector<std::string> words = split_words(head);
    const size_t first_pause = 2 + test.expected_files.size();
    if (words.size() < first_pause) {
        return std::nullopt;
    }
    sandbox::Facts facts{.exit_status = static_cast<int>(engine::line_number(words[0]))};
    for (size_t at = 1; at < words.size(); ++at) {
        const size_t size = engine::line_number(words[at]);
        if (at >= first_pause) {
            facts.pauses.push_back(size);
        } else if (size > text.size()) {
            return std::nullopt;
        } else if (words[at] != "-1") {
            (at == 1
                 ? facts.output
                 : facts.files.emplace_back(NamedBlob{test.expected_files[at - 2].name}).content) =
                Blob::of(text.substr(0, size));
            text.remove_prefix(size);
        }
    }
    return facts;
}

Digest hash_of_ending(const sandbox::Facts& facts) {
    Hasher hasher;
    hasher.add(facts.exit_status).add(hash_of(facts.output));
    for (const NamedBlob& file : facts.files) {
        hasher.add(file.name).add(hash_of(file.content));
    }
    for (const Bytes pause : facts.pauses) {
        hasher.add(pause);
    }
    return hasher.finish();
}

bool was_stopped(const sandbox::Facts& facts) {
    return facts.exited_with(kStoppedStatus) || facts.breach == sandbox::Breach::kCpu ||
           facts.breach == sandbox::Breach::kWall;
}

}  // namespace

sandbox::Request SwitchedBuild::request(const engine::TestCase& test,
                                        const Allowance& allowance) const {
    const Language& language = editable_->language();
    sandbox::Limits limits = engine::sandbox_limits(
        language, engine::limits_on(editable_->revision().problem(), test, language));
    limits.cpu = 2 * allowance.time + (language.is_native() ? Duration() : kBatchTime);
    limits.cpu += editable_->is_lab() ? language.framework->start : Duration();
    // On a busy machine, a right edit must not be stopped while it waits for its turn.
    limits.wall = 2 * limits.cpu + 1s;
    sandbox::Request request =
        editable_->revision().tools().harness().staged(program_.request(limits), test);
    request.input = test.input;  // in a lab too, where it names the test
    request.environment.insert(request.environment.end(),
                               {fmt::format("JUDGE_SITES={}", sites_.size()),
                                fmt::format("JUDGE_STEPS={}", allowance.steps),
                                fmt::format("JUDGE_MILLISECONDS={}", allowance.time / 1ms),
                                fmt::format("JUDGE_OUTPUT={}", allowance.output)});
    if (!file_list_.empty()) {
        request.files.push_back({"support/files", file_list_});
    }
    return request;
}

Profile SwitchedBuild::profile(const engine::TestCase& test, const Allowance& allowance,
                               const Effort& effort) const {
    // Python's clock starts once its framework is loaded.
    const Language& language = editable_->language();
    Allowance with_start = with_room_for_framework(allowance, *editable_);
    with_start.time +=
        editable_->is_lab() && !language.interpreted ? language.framework->start : Duration();
    sandbox::Request profiling = request(test, with_start);
    profiling.collect = kResultsFolder;
    const sandbox::Facts facts =
        editable_->revision().engine().sandbox.run(std::move(profiling), effort.stop);
    Profile result{.was_stopped = was_stopped(facts), .cpu = facts.cpu};
    const Blob* file = find_blob(facts.files, "profile");
    if (file == nullptr || file->size() != sites_.size() * sizeof(Profile::Work)) {
        return result;
    }
    const std::string bytes = file->text();
    for (size_t site = 0; site < sites_.size(); ++site) {
        Profile::Work work;
        std::memcpy(&work, bytes.data() + site * sizeof work, sizeof work);
        // The program could have written anything there, and the sums must not overflow.
        constexpr std::int64_t kMost = std::int64_t{1} << 40;
        work = {std::clamp<std::int64_t>(work.steps, 0, kMost),
                std::clamp<std::int64_t>(work.nanoseconds, 0, kMost)};
        if (sites_[site].line != 0) {
            Profile::Work& line = result.lines[sites_[site]];
            line = {std::max(line.steps, work.steps), line.nanoseconds + work.nanoseconds};
            result.total.steps += work.steps;
            result.total.nanoseconds += work.nanoseconds;
        }
    }
    return result;
}

class SwitchedBuild::Runner {
public:
    Runner(const SwitchedBuild& build, const std::vector<Trial>& trials, const Allowance& allowance,
           const Effort& effort, const Deadline& deadline)
        : build_(build),
          revision_(build.editable_->revision()),
          trials_(trials),
          allowance_(allowance),
          effort_(effort),
          deadline_(deadline),
          outcomes_(trials.size()) {}

    std::vector<TrialOutcome> run() {
        const bool is_native = build_.editable_->language().is_native();
        const size_t share = (trials_.size() + effort_.jobs - 1) / effort_.jobs;
        const size_t batch =
            is_native
                ? 1
                : std::max<size_t>(
                      1, std::min({kMaxTrialsPerBatch, share,
                                   static_cast<size_t>(kMaxOutcomesSize / allowance_.output)}));
        parallel_for((trials_.size() + batch - 1) / batch, effort_.jobs, [&](size_t number) {
            const size_t end = std::min(trials_.size(), (number + 1) * batch);
            for (size_t at = number * batch; at < end && !deadline_.has_passed();) {
                at = is_native ? run_one(at) : run_batch(at, end);
            }
        });
        return std::move(outcomes_);
    }

private:
    std::string switch_of(const Trial& trial) const {
        return trial.edit == nullptr ? "0" : build_.switches_.at(trial.edit);
    }

    // Most edits print what some other did, and a checker may be a program.
    void check(size_t at, const sandbox::Facts& facts) {
        const engine::TestCase& data = *trials_[at].data;
        const EditableSource& editable = *build_.editable_;
        if (editable.is_lab() && !editable.language().is_native()) {
            outcomes_[at].has_passed = facts.exited_with(0);
            return;
        }
        outcomes_[at] = judged_.get({&data, hash_of_ending(facts)}, [&]() -> TrialOutcome {
            try {
                if (revision_.tools().harness().accepts(data, editable.language(), facts)) {
                    return {.has_passed = true};
                }
                return {.nearness = facts.exited_with(data.status.value_or(facts.exit_status))
                                        ? nearness_of(revision_.problem(), data, facts.output)
                                        : std::nullopt};
            } catch (const JudgeError&) {
                return {};  // an edit's output may be odder than any that the checker has met
            }
        });
    }

    // These return the number of the next trial.
    size_t run_one(size_t at) {
        sandbox::Request request = build_.request(*trials_[at].data, allowance_);
        request.environment.push_back("JUDGE_TRIAL=" + switch_of(trials_[at]));
        request.limits.output = allowance_.output;
        const sandbox::Facts facts =
            revision_.engine().sandbox.run(std::move(request), effort_.stop);
        if (was_stopped(facts)) {
            outcomes_[at].was_stopped = true;
        } else if (facts.exited_with(facts.exit_status)) {
            check(at, facts);
        }
        return at + 1;
    }

    size_t run_batch(size_t at, size_t end) {
        sandbox::Request request = build_.request(*trials_[at].data, allowance_);
        request.collect = kResultsFolder;
        request.input = {};
        request.is_typed = false;
        std::string wanted;
        for (const std::string& name : request.wanted) {
            wanted += name + '\0';
        }
        request.files.push_back({"support/wanted", Blob::of(wanted)});
        for (size_t i = at; i < end; ++i) {
            end = can_share_process(*trials_[at].data, *trials_[i].data) ? end : i;
        }
        std::map<const engine::TestCase*, size_t> inputs;
        std::string list;
        for (size_t i = at; i < end; ++i) {
            const auto [input, is_new] = inputs.try_emplace(trials_[i].data, inputs.size());
            if (is_new) {
                request.files.push_back(
                    {fmt::format("support/input{}", input->second), input->first->input});
            }
            list += fmt::format("{} {}\n", input->second, switch_of(trials_[i]));
        }
        request.files.push_back({"support/trials", Blob::of(list)});
        const sandbox::Facts facts =
            revision_.engine().sandbox.run(std::move(request), effort_.stop);
        const Blob* file = find_blob(facts.files, "outcomes");
        const std::string text = file != nullptr ? file->text(2 * kMaxOutcomesSize) : "";
        const size_t next = read_outcomes(text, at, end);
        // The trial that was cut short gets a second chance, unless it had the process to itself.
        if (next == at && was_stopped(facts)) {
            outcomes_[at].was_stopped = true;
        }
        if (next == end) {
            return end;
        }
        return next == at || facts.breach != sandbox::Breach::kCpu ? next + 1 : next;
    }

    size_t read_outcomes(std::string_view text, size_t at, size_t end) {
        for (; at < end && contains(text, "\n"); ++at) {
            const std::string_view head = text.substr(0, text.find('\n'));
            text.remove_prefix(head.size() + 1);
            if (head == "stopped") {
                outcomes_[at].was_stopped = true;
            } else if (head != "failed") {
                const std::optional<sandbox::Facts> facts =
                    take_facts(head, text, *trials_[at].data);
                if (!facts) {
                    break;
                }
                check(at, *facts);
            }
        }
        return at;
    }

    const SwitchedBuild& build_;
    Revision& revision_;
    const std::vector<Trial>& trials_;
    const Allowance& allowance_;
    const Effort& effort_;
    const Deadline& deadline_;
    std::vector<TrialOutcome> outcomes_;
    Memo<std::pair<const engine::TestCase*, Digest>, TrialOutcome> judged_;
};

std::vector<TrialOutcome> SwitchedBuild::run(const std::vector<Trial>& trials,
                                             const Allowance& allowance, const Effort& effort,
                                             const Deadline& deadline) const {
    const Allowance roomy = with_room_for_framework(allowance, *editable_);
    return Runner(*this, trials, roomy, effort, deadline).run();
}

}  // namespace judge::explain
