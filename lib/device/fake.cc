// A delegate for a GPU, for tests. Its memory is its own and starts as NaN, and its queues run
// late on their own threads, so a missing copy or wait gives a wrong sample.

#include "base/text.h"
#include "device/backends.h"
#include "device/host_memory.h"

#include <atomic>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <future>
#include <mutex>
#include <random>
#include <set>
#include <thread>

namespace gr::gpudsp {
namespace {

std::atomic<int64_t> failure_countdown{0};

void maybe_fail(const char* action)
{
    int64_t left = failure_countdown;
    while (left > 0 && !failure_countdown.compare_exchange_weak(left, left - 1)) {
    }
    if (left == 1)
        throw std::runtime_error(text("injected fault in ", action));
}

class fake_event : public event {
public:
    explicit fake_event(std::shared_future<void> passed) : passed(std::move(passed)) {}
    void wait() override { passed.wait(); }
    bool done() override
    {
        return passed.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }

    std::shared_future<void> passed;
};

/// The live queues of one device.
struct queue_list {
    std::mutex mutex;
    std::set<queue*> queues;

    void finish_all()
    {
        std::vector<event_ptr> ends;
        {
            const std::lock_guard lock(mutex);
            for (queue* each : queues)
                ends.push_back(each->record());
        }
        for (const event_ptr& end : ends)
            end->wait();
    }
};

class fake_queue final : public queue {
public:
    explicit fake_queue(queue_list& list) : d_list(list), d_worker([this] { serve(); })
    {
        const std::lock_guard lock(d_list.mutex);
        d_list.queues.insert(this);
    }
    ~fake_queue() override
    {
        finish();
        {
            const std::lock_guard lock(d_list.mutex);
            d_list.queues.erase(this);
        }
        push(nullptr);
        d_worker.join();
    }

    void copy(void* to, const void* from, size_t bytes) override
    {
        if (is_dry_run())
            return;
        maybe_fail("a copy");
        if (bytes)
            push([=] { std::memcpy(to, from, bytes); });
    }
    void zero(void* to, size_t bytes) override
    {
        if (!bytes)
            return;
        maybe_fail("a launch");
        push([=] { std::memset(to, 0, bytes); });
    }
    void call(std::function<void()> task) override
    {
        if (is_dry_run())
            return;
        maybe_fail("a launch");
        push(std::move(task));
    }
    event_ptr record() override
    {
        auto passed = std::make_shared<std::promise<void>>();
        auto mark = std::make_shared<fake_event>(passed->get_future().share());
        push([passed] { passed->set_value(); });
        return mark;
    }
    void wait_for(event& other) override
    {
        push([passed = dynamic_cast<fake_event&>(other).passed] { passed.wait(); });
    }
    void finish() override { record()->wait(); }

private:
    void push(std::function<void()> task)
    {
        const std::lock_guard lock(d_mutex);
        d_tasks.push_back(std::move(task));
        d_arrived.notify_one();
    }

    void serve()
    {
        std::minstd_rand random(std::random_device{}());
        for (;;) {
            std::unique_lock lock(d_mutex);
            d_arrived.wait(lock, [this] { return !d_tasks.empty(); });
            const std::function<void()> task = std::move(d_tasks.front());
            d_tasks.pop_front();
            lock.unlock();
            if (!task)
                return;
            if (random() % 8 == 0)
                std::this_thread::sleep_for(std::chrono::microseconds(random() % 400));
            task();
        }
    }

    queue_list& d_list;
    std::mutex d_mutex;
    std::condition_variable d_arrived;
    std::deque<std::function<void()>> d_tasks;
    std::thread d_worker;
};

class fake_device : public device {
public:
    explicit fake_device(int index) : d_index(index) {}

private:
    std::string name() const override { return text("fake:", d_index); }
    std::string description() const override { return "simulated GPU"; }
    size_t total_bytes() const override { return size_t(2) << 30; }
    size_t free_bytes() const override { return total_bytes() - d_used; }
    std::unique_ptr<queue> make_queue() override { return std::make_unique<fake_queue>(d_queues); }
    memory allocate(size_t bytes) override { return take(allocate_host, bytes); }
    memory allocate_ring(size_t bytes) override { return take(allocate_host_ring, bytes); }
    // Coarse, as on a GPU, so that small rings are laid out as they are there.
    size_t ring_granule() const override { return 256 << 10; }
    memory pin(char* host, size_t /*bytes*/) override
    {
        return {host, [this](char*) { d_queues.finish_all(); }};
    }

    memory take(memory (*from)(size_t), size_t bytes)
    {
        maybe_fail("an allocation");
        if (bytes > free_bytes())
            throw out_of_memory(*this, bytes);
        memory taken = from(bytes);
        std::memset(taken.get(), 0xff, bytes);
        d_used += bytes;
        return {taken.get(), [this, taken, bytes](char*) {
                    d_queues.finish_all();
                    d_used -= bytes;
                }};
    }

    int d_index;
    std::atomic<size_t> d_used{0};
    queue_list d_queues;
};

} // namespace

std::unique_ptr<device> make_fake_device(int index) { return std::make_unique<fake_device>(index); }

int64_t fail_fake_operation(int64_t nth) { return failure_countdown.exchange(nth); }

} // namespace gr::gpudsp
