#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

#include "driver/core/on_exit.h"

namespace refute {

// Lets a fixed number of builds run at once, in the order in which they were asked for.
class BuildQueue {
 public:
  explicit BuildQueue(unsigned slots) : admitted_(std::max(1U, slots)) {}

  template <class Task>
  auto start(Task task) {
    return std::async(std::launch::async,
                      [this, task, ticket = issued_++] {
                        std::unique_lock lock(mutex_);
                        turn_.wait(lock, [&] { return ticket < admitted_; });
                        lock.unlock();
                        const OnExit finished([this] { admit_next(); });
                        return task();
                      })
        .share();
  }

 private:
  void admit_next() {
    const std::scoped_lock lock(mutex_);
    ++admitted_;
    turn_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable turn_;
  std::atomic<unsigned> issued_ = 0;
  unsigned admitted_;
};

}  // namespace refute
