#include "web/http/dispatcher.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

#include "base/priority.hpp"

namespace judge::web {
namespace {

// Quick requests mostly wait for the disk. Slow ones each fill a core, and much memory.
constexpr int kQuickThreads = 8;
constexpr int kSlowThreads = 2;

HttpResponse stopping_response() {
    return bare_response(503, "The server is stopping.");
}

}  // namespace

class Dispatcher::Queues : public std::enable_shared_from_this<Queues> {
public:
    Queues(HttpHandler handler, IsSlowRequest is_slow)
        : handler_(std::move(handler)), is_slow_(std::move(is_slow)) {}

    void add(HttpRequest request, Deliver deliver) {
        const bool slow = is_slow_ && is_slow_(request);
        std::unique_lock lock(mutex_);
        if (stopping_) {
            lock.unlock();
            return deliver(stopping_response());
        }
        enqueue(slow ? slow_ : quick_, {std::move(request), std::move(deliver)});
    }

    void serve(bool slow) {
        Lane& lane = slow ? slow_ : quick_;
        while (true) {
            std::unique_lock lock(mutex_);
            lane.changed.wait(lock, [&] { return stopping_ || !lane.tasks.empty(); });
            if (lane.tasks.empty()) {
                return;
            }
            Task task = std::move(lane.tasks.front());
            lane.tasks.pop_front();
            const bool refused = slow && stopping_;
            lock.unlock();
            if (refused) {
                task.deliver(stopping_response());
            } else {
                handle(std::move(task));
            }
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
        for (std::condition_variable* waiters : {&quick_.changed, &slow_.changed, &alarm_}) {
            waiters->notify_all();
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    using Ticket = std::pair<Clock::time_point, std::uint64_t>;  // its end, and a serial number

    struct Task {
        HttpRequest request;
        Deliver deliver;
        std::optional<Clock::time_point> end;
    };

    struct Lane {
        std::deque<Task> tasks;
        std::condition_variable changed;
    };

    static void enqueue(Lane& lane, Task task) {
        lane.tasks.push_back(std::move(task));
        lane.changed.notify_one();
    }

    void wait_out_first() {
        Task task = std::move(parked_.extract(parked_.begin()).mapped());
        task.request.waited_out = true;
        enqueue(quick_, std::move(task));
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
            enqueue(quick_, std::move(node.mapped()));
        }
    }

    const HttpHandler handler_;
    const IsSlowRequest is_slow_;
    std::mutex mutex_;
    Lane quick_;
    Lane slow_;
    std::map<Ticket, Task> parked_;
    std::condition_variable alarm_;
    std::uint64_t serial_ = 0;
    bool stopping_ = false;
};

Dispatcher::Dispatcher(HttpHandler handler, IsSlowRequest is_slow)
    : queues_(std::make_shared<Queues>(std::move(handler), std::move(is_slow))) {
    threads_.emplace_back([this] { queues_->keep_time(); });
    for (int i = 0; i < kQuickThreads; ++i) {
        threads_.emplace_back([this] { queues_->serve(/*slow=*/false); });
    }
    for (int i = 0; i < kSlowThreads; ++i) {
        threads_.emplace_back([this] {
            yield_to_pages();
            queues_->serve(/*slow=*/true);
        });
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
