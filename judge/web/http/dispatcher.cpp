#include "web/http/dispatcher.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>

#include "base/hash.hpp"
#include "base/priority.hpp"

namespace judge::web {
namespace {

// Quick requests mostly wait for the disk. The others each fill a core, and much memory.
constexpr std::pair<Lane, int> kLaneThreads[] = {
    {Lane::kQuick, 8}, {Lane::kSlow, 2}, {Lane::kSignIn, 2}};

Digest browser_and_path(const HttpRequest& request) {
    Hasher hasher;
    hasher.add(request.path);
    for (const auto& [name, value] : request.cookies) {
        hasher.add(name).add(value);
    }
    return hasher.finish();
}

HttpResponse stopping_response() {
    return bare_response(503, "The server is stopping.");
}

}  // namespace

class Dispatcher::Queues : public std::enable_shared_from_this<Queues> {
public:
    Queues(HttpHandler handler, ChooseLane choose_lane)
        : handler_(std::move(handler)), choose_lane_(std::move(choose_lane)) {}

    void add(HttpRequest request, Deliver deliver) {
        const Lane lane = choose_lane_(request);
        Digest turn = lane == Lane::kQuick ? "" : browser_and_path(request);
        std::unique_lock lock(mutex_);
        if (stopping_) {
            lock.unlock();
            return deliver(stopping_response());
        }
        enqueue(lane, {std::move(request), std::move(deliver), std::move(turn)});
    }

    void serve(Lane lane) {
        std::unique_lock lock(mutex_);
        while (std::optional<Task> task = next_task(lane, lock)) {
            const Digest turn = task->turn;
            const bool refused = lane != Lane::kQuick && stopping_;
            if (!turn.empty()) {
                turns_taken_.insert(turn);
            }
            lock.unlock();
            if (refused) {
                task->deliver(stopping_response());
            } else {
                handle(std::move(*task));
            }
            lock.lock();
            turns_taken_.erase(turn);
        }
    }

    void keep_time() {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
            if (parked_.empty()) {
                alarm_.wait(lock);
            } else if (const Clock::time_point end = parked_.begin()->first.first;
                       end > Clock::now()) {
                alarm_.wait_until(lock, end);
            } else {
                wait_out_first();
            }
        }
    }

    void stop() {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
        while (!parked_.empty()) {
            wait_out_first();
        }
        for (auto& [lane, queue] : queues_) {
            queue.changed.notify_all();
        }
        alarm_.notify_all();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Ticket = std::pair<Clock::time_point, std::uint64_t>;  // its end, and a serial number

    struct Task {
        HttpRequest request;
        Deliver deliver;
        Digest turn;  // unless it is empty, tasks that share it never run at once
        std::optional<Clock::time_point> end;
    };

    struct Queue {
        std::deque<Task> tasks;
        std::condition_variable changed;
    };

    void enqueue(Lane lane, Task task) {
        Queue& queue = queues_[lane];
        queue.tasks.push_back(std::move(task));
        queue.changed.notify_one();
    }

    // Empty once the server is stopping and none is left.
    std::optional<Task> next_task(Lane lane, std::unique_lock<std::mutex>& lock) {
        Queue& queue = queues_[lane];
        const auto may_run = [&](const Task& task) {
            return stopping_ || !turns_taken_.contains(task.turn);
        };
        queue.changed.wait(lock,
                           [&] { return stopping_ || std::ranges::any_of(queue.tasks, may_run); });
        const auto found = std::ranges::find_if(queue.tasks, may_run);
        if (found == queue.tasks.end()) {
            return std::nullopt;
        }
        Task task = std::move(*found);
        queue.tasks.erase(found);
        return task;
    }

    void wait_out_first() {
        Task task = std::move(parked_.extract(parked_.begin()).mapped());
        task.request.waited_out = true;
        enqueue(Lane::kQuick, std::move(task));
    }

    HttpResponse response_to(const HttpRequest& request) const try {
        return handler_(request);
    } catch (...) {
        return bare_response(500, "The server failed.");
    }

    void handle(Task task) {
        HttpResponse response = response_to(task.request);
        if (!response.parking) {
            return task.deliver(std::move(response));
        }
        std::unique_lock lock(mutex_);
        if (stopping_ || task.request.waited_out) {
            lock.unlock();
            return task.deliver(stopping_response());
        }
        task.turn.clear();  // it comes back in the quick lane
        task.end = task.end.value_or(Clock::now() + response.parking->at_most);
        const Ticket ticket{*task.end, ++serial_};
        parked_.emplace(ticket, std::move(task));
        if (parked_.begin()->first == ticket) {
            alarm_.notify_one();
        }
        lock.unlock();
        response.parking->subscribe([weak = weak_from_this(), ticket] {
            if (const std::shared_ptr<Queues> queues = weak.lock()) {
                queues->wake(ticket);
            }
        });
    }

    void wake(const Ticket& ticket) {
        const std::lock_guard lock(mutex_);
        if (auto node = parked_.extract(ticket)) {
            enqueue(Lane::kQuick, std::move(node.mapped()));
        }
    }

    const HttpHandler handler_;
    const ChooseLane choose_lane_;
    std::mutex mutex_;
    std::map<Lane, Queue> queues_;
    std::set<Digest> turns_taken_;
    std::map<Ticket, Task> parked_;
    std::condition_variable alarm_;
    std::uint64_t serial_ = 0;
    bool stopping_ = false;
};

Dispatcher::Dispatcher(HttpHandler handler, ChooseLane choose_lane)
    : queues_(std::make_shared<Queues>(std::move(handler), std::move(choose_lane))) {
    threads_.emplace_back([this] { queues_->keep_time(); });
    for (const auto& [lane, count] : kLaneThreads) {
        for (int i = 0; i < count; ++i) {
            threads_.emplace_back([this, own = lane] {
                if (own != Lane::kQuick) {
                    yield_to_pages();
                }
                queues_->serve(own);
            });
        }
    }
}

void Dispatcher::dispatch(HttpRequest request, Deliver deliver) {
    queues_->add(std::move(request), std::move(deliver));
}

void Dispatcher::stop() {
    queues_->stop();
    threads_.clear();
}

HttpResponse bare_response(int status, const std::string& reason) {
    return {.status = status, .content_type = "text/plain; charset=utf-8", .body = reason + "\n"};
}

}  // namespace judge::web
