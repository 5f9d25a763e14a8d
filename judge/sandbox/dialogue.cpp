#include "sandbox/dialogue.hpp"

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace judge::sandbox {
namespace {

SharedFd shared(UniqueFd file) {
    return std::make_shared<UniqueFd>(std::move(file));
}

// The judge keeps no end of either pipe, once the requests are sent.
void connect_sides(Request& solution, Request& interactor) {
    Pipe questions;
    Pipe replies;
    const SharedFd clock = shared(make_memory_file());
    solution.line = {shared(std::move(replies.reader)), shared(std::move(questions.writer)), clock};
    interactor.line = {shared(std::move(questions.reader)), shared(std::move(replies.writer)),
                       clock, /*is_interactor=*/true};
    interactor.limits.wall += solution.limits.wall;
}

// A side that fails calls off the other.
Facts run_side(Sandbox& sandbox, Request request,
               const std::function<bool(const Facts&)>& ended_well, std::stop_source& call_off) {
    try {
        Facts facts = sandbox.run_until(std::move(request), call_off.get_token());
        if (!ended_well(facts)) {
            call_off.request_stop();
        }
        return facts;
    } catch (...) {
        call_off.request_stop();
        throw;
    }
}

}  // namespace

Dialogue run_dialogue(Sandbox& sandbox, Request solution, Request interactor,
                      const std::function<bool(const Facts&)>& accepts,
                      const std::stop_token& stop) {
    connect_sides(solution, interactor);
    std::stop_source call_off;
    const std::stop_callback on_stop(stop, [&] { call_off.request_stop(); });
    const auto is_clean = [](const Facts& facts) { return facts.exited_with(0); };
    std::future<Facts> other = std::async(std::launch::async, [&] {
        return run_side(sandbox, std::move(interactor), accepts, call_off);
    });
    Dialogue dialogue{.solution = run_side(sandbox, std::move(solution), is_clean, call_off),
                      .interactor = other.get()};
    if (stop.stop_requested()) {
        throw Interrupted();
    }
    const bool solution_failed = !is_clean(dialogue.solution);
    if (!accepts(dialogue.interactor) &&
        (!solution_failed || dialogue.interactor.ended < dialogue.solution.ended)) {
        dialogue.first_failure = Dialogue::Failure::kInteractor;
    } else if (solution_failed) {
        dialogue.first_failure = Dialogue::Failure::kSolution;
    }
    return dialogue;
}

}  // namespace judge::sandbox
