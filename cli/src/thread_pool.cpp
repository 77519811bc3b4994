#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <isotick/cli/thread_pool.hpp>

namespace isotick::cli {
namespace {

/// A tick's batches are shorter than the time it takes to wake a thread, so a waiting thread stays
/// awake this long.
constexpr std::chrono::microseconds stay_awake{1500};

class ThreadPool {
 public:
  explicit ThreadPool(unsigned threads) {
    for (unsigned i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
  }

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    stopping_ = true;
    announce();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& work) {
    Batch batch{count, work};
    if (count < 2 || in_use_.exchange(true)) return batch.drain();

    batch_ = &batch;
    announce();
    batch.drain();

    // Only helpers that have got hold of the batch are waited for, and never one still waking.
    batch_ = nullptr;
    await([this] { return holding_ == 0; });
    in_use_ = false;
  }

 private:
  struct Batch {
    std::size_t count;
    const std::function<void(std::size_t)>& work;
    std::atomic<std::size_t> next{0};

    void drain() {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    }
  };

  void announce() {
    ++announcements_;
    wake_sleepers();
  }

  void wake_sleepers() {
    const std::lock_guard lock{mutex_};
    changed_.notify_all();
  }

  template <class Condition>
  void await(Condition holds) {
    const auto until = std::chrono::steady_clock::now() + stay_awake;
    while (!holds() && std::chrono::steady_clock::now() < until) std::this_thread::yield();
    if (holds()) return;

    std::unique_lock lock{mutex_};
    changed_.wait(lock, holds);
  }

  void help() {
    for (unsigned seen = announcements_; !stopping_; seen = announcements_) {
      ++holding_;
      if (Batch* batch = batch_) batch->drain();
      if (--holding_ == 0) wake_sleepers();
      await([&] { return announcements_ != seen; });
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<Batch*> batch_{nullptr};
  std::atomic<unsigned> announcements_{0};
  std::atomic<unsigned> holding_{0};
  std::atomic<bool> in_use_{false};
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> helpers_;
};

}  // namespace

unsigned core_count() {
  return std::max(std::thread::hardware_concurrency(), 1U);
}

ParallelFor thread_pool(unsigned threads) {
  return [pool = std::make_shared<ThreadPool>(threads)](std::size_t count, const auto& work) {
    pool->run(count, work);
  };
}

}  // namespace isotick::cli
