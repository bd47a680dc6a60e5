// Keeps what is around a program from deciding its verdict.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "driver/compile/source_file.h"
#include "driver/run/engines.h"
#include "driver/run/named_files.h"

namespace refute {

// One for each program, shared by all its runners. After each batch it checks whether the program
// needs named files, whether its script was edited, and whether this machine is at fault. In the
// first two cases it adjusts the program, and the batch runs again.
class Surroundings : public std::enable_shared_from_this<Surroundings> {
 public:
  Surroundings(const SourceFile& file, Culprit role, Runnable ordinary, const RuntimeFiles& runtime,
               Warn warn);

  const Runnable& ordinary() const { return ordinary_; }

  // A runner for this build of the program.
  std::unique_ptr<Runner> open(Runnable build, EngineChoice engine, std::stop_token stop);

 private:
  class AdjustingRunner;

  Runnable adjusted(Runnable build) const;
  void notice_edit();
  void notice_named_files(unsigned adjustments, std::span<const Job> jobs,
                          std::span<const Outcome> outcomes, const Limits& limits,
                          const std::stop_token& stop);
  void expect_no_fault(const Runnable& build, const Job& job, const Outcome& outcome,
                       const Limits& limits, const std::stop_token& stop);
  void expect_enough_stack(const Job& job, const Limits& limits, const std::stop_token& stop);

  std::string name_;
  Culprit role_;
  Runnable ordinary_;
  const RuntimeFiles& runtime_;
  Warn warn_;
  std::atomic<unsigned> adjustments_ = 0;

  std::mutex mutex_;  // for the rest
  NamedFiles named_files_;
  bool is_edited_ = false;
  fs::file_time_type checked_version_ = fs::file_time_type::max();
};

}  // namespace refute
