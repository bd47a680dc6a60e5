// refute's side of runtime/protocol.h.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <memory>
#include <optional>

#include "driver/compile/toolchain.h"
#include "driver/core/runner.h"
#include "driver/run/descriptor.h"
#include "driver/run/runtime/protocol.h"

namespace refute {

// How to start a server.
struct ServerPlan {
  std::string launcher;
  Command command;
  std::vector<std::string> environment;  // NAME=VALUE, over refute's own
  SharedSetup setup{};
  const Engine* reused_engine = nullptr;  // the engine of a job that a long-lived process ran
};

// A running server and its keeper. Both end with this object, and so does all that they started.
class Server {
 public:
  Server(const ServerPlan& plan, std::stop_token stop);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // As Runner::run, but nothing if the server has died. Throws Error if the system refused it
  // something, such as a new process.
  std::optional<std::vector<Outcome>> run(std::span<const Job> jobs, const Limits& limits);

  bool ever_started() const { return std::atomic_ref(shared_->ready).load() != 0; }
  bool is_busy() const { return std::atomic_ref(shared_->completed).load() != batches_; }
  const Engine& usual_engine() const { return *engines_[2 * reused_jobs_ > jobs_ ? 1 : 0]; }
  // Whether most jobs so far were left to a new process, though they neither crashed nor needed
  // one.
  bool has_fallen_back() const;
  bool has_had_crashes() const { return has_had_crashes_; }
  // What the program does that a long-lived process cannot; empty if that is not known.
  std::string obstacle() const;

 private:
  struct Unmap {
    void operator()(Shared* shared) const;
  };

  std::size_t write_request(std::span<const Job> jobs);
  bool await_reply();
  void expect_no_failure() const;
  Outcome read_outcome(const SharedResult& result, const Limits& limits) const;

  std::unique_ptr<Shared, Unmap> shared_;
  Descriptor control_;
  Descriptor lifeline_;
  std::array<const Engine*, 2> engines_;  // of a new process, and of a long-lived one
  std::stop_token stop_;
  pid_t keeper_ = 0;
  std::uint32_t batches_ = 0;
  std::uint64_t jobs_ = 0;
  std::uint64_t reused_jobs_ = 0;
  std::uint64_t refused_jobs_ = 0;
  bool has_had_crashes_ = false;
};

}  // namespace refute
