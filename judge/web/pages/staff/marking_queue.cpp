#include "web/pages/staff/marking_queue.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "store/change.hpp"
#include "web/pages/staff/class_marks.hpp"

namespace judge::web {
namespace {

constexpr auto kClaimLength = 15min;

// Reading every result for each page would make a large class slow.
grade::Mistake mistake_in(Site& site, const term::StoredSubmission& submission) try {
    const Verdict verdict = submission.standing.value_or(term::Standing()).verdict;
    if (verdict == Verdict::kAC) {
        return {.title = problem::name_of(verdict)};
    }
    return site.mistakes.get(
        key_of(submission.id, submission.revision, submission.explaining), [&] {
            const explain::ExplainedResult judged =
                site.store.result(submission.id).value_or(explain::ExplainedResult());
            const grade::Mistake found = grade::summarize(judged.result, judged.explanation)
                                             .mistake.value_or(grade::Mistake());
            return grade::Mistake{found.id, found.title};
        });
} catch (const store::DamagedRow&) {
    return {"damaged", say("site.damaged")};
}

}  // namespace

MarkingQueue::MarkingQueue(const RequestContext& context, const std::string& problem)
    : context_(context),
      problem_(problem),
      hides_names_(context.site.store.get(store::hidden_names_key(problem)).has_value()) {
    Store& store = context.site.store;
    const std::vector<term::StoredSubmission> sent =
        store.submissions({.problem = problem, .limit = store::kAll});
    term::Marks marks(context.policy(), store::read_ledger(store, *context.rules));
    marks.add_all(sent);
    std::map<Id, std::vector<term::SecondLook>> requests = store.second_looks(problem);
    std::map<std::string, int> sizes;
    for (const term::User& student : students_of(context)) {
        const term::Mark& mark = marks.of(student.id, problem);
        if (mark.submission == 0) {
            continue;
        }
        const auto counted = std::ranges::lower_bound(sent, mark.submission, std::greater(),
                                                      &term::StoredSubmission::id);
        all_.push_back(
            {student, mark, mistake_in(context.site, *counted),
             std::ranges::count(requests[student.id], "", &term::SecondLook::answer) != 0});
        ++sizes[all_.back().mistake.id];
    }
    // By number, since the order of the names would give them away.
    std::ranges::sort(all_, {}, [&](const WorkToMark& work) {
        return std::tuple<int, const std::string&, Id>(-sizes[work.mistake.id], work.mistake.id,
                                                       work.mark.submission);
    });
}

const WorkToMark* MarkingQueue::of(Id student) const {
    const auto found = std::ranges::find_if(
        all_, [&](const WorkToMark& work) { return work.student.id == student; });
    return found == all_.end() ? nullptr : &*found;
}

size_t MarkingQueue::left() const {
    return static_cast<size_t>(std::ranges::count_if(all_, &WorkToMark::needs_marker));
}

Text MarkingQueue::label(const WorkToMark& work) const {
    return hides_names_ ? say("site.submission", work.mark.submission)
                        : name_and_login(work.student);
}

Text WorkToMark::state() const {
    if (has_request) {
        return say("marking.state.asked");
    }
    switch (mark.marking()) {
        case term::Marking::kOlderWork:
            return say("marking.state.older");
        case term::Marking::kOtherRubric:
            return say("marking.state.other_rubric");
        case term::Marking::kMarked:
            return say(mark.by_hand && mark.by_hand->is_released ? "marking.state.released"
                                                                 : "marking.state.marked");
        default:
            return say("marking.to_mark");
    }
}

std::string MarkingQueue::claims_prefix() const {
    return "passing/marking/" + hash_of(problem_) + "/";
}

std::map<Id, std::string> MarkingQueue::claims(Store& store) const {
    std::map<Id, std::string> markers;
    for (const auto& [marker, submission] : store.get_under(claims_prefix())) {
        if (const Id id = parse_id(marker).value_or(0); id != context_.user->id) {
            markers[parse_id(submission).value_or(0)] = store.user(id).value_or(term::User()).name;
        }
    }
    return markers;
}

void MarkingQueue::claim(Store& store, Id submission) const {
    store.put(claims_prefix() + std::to_string(context_.user->id), std::to_string(submission),
              time_now() + kClaimLength);
}

Id MarkingQueue::claim_next(Id after) const {
    const auto last = std::ranges::find_if(
        all_, [&](const WorkToMark& work) { return work.mark.submission == after; });
    const size_t start = last == all_.end() ? 0 : static_cast<size_t>(last - all_.begin()) + 1;
    Id next = 0;
    context_.site.store.atomically([&](Store& store) {
        const std::map<Id, std::string> taken = claims(store);
        for (size_t step = 0; step < all_.size() && next == 0; ++step) {
            const WorkToMark& work = all_[(start + step) % all_.size()];
            next = work.needs_marker() && !taken.contains(work.mark.submission)
                       ? work.mark.submission
                       : 0;
        }
        claim(store, next);
        return true;
    });
    return next;
}

std::string marking_path(Id submission) {
    return "/staff/submissions/" + std::to_string(submission) + "/marking";
}

}  // namespace judge::web
