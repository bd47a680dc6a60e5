#include "driver/run/surroundings.h"

#include <algorithm>

#include "driver/core/shell_limits.h"
#include "driver/core/strings.h"
#include "driver/run/machine_faults.h"

namespace refute {

class Surroundings::AdjustingRunner : public Runner {
 public:
  AdjustingRunner(std::shared_ptr<Surroundings> surroundings, Runnable build, EngineChoice engine,
                  std::stop_token stop)
      : surroundings_(std::move(surroundings)),
        build_(std::move(build)),
        engine_(engine),
        stop_(std::move(stop)) {
    reopen();
  }

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    if (jobs.empty()) return {};
    const bool is_dialogue = !jobs.front().input_pipe.empty();  // It cannot be run again.
    if (is_dialogue) surroundings_->notice_edit();
    for (;;) {
      if (is_outdated()) reopen();
      std::vector<Outcome> outcomes = runner_->run(jobs, limits);
      if (!is_dialogue) {
        surroundings_->notice_edit();
        surroundings_->notice_named_files(adjustments_, jobs, outcomes, limits, stop_);
        if (is_outdated()) continue;
      }
      for (std::size_t i = 0; i < outcomes.size(); ++i) {
        if (outcomes[i].succeeded()) continue;
        surroundings_->expect_no_fault(build_, jobs[i], outcomes[i], limits, stop_);
      }
      return outcomes;
    }
  }

  const Engine& engine() const override { return runner_->engine(); }

 private:
  bool is_outdated() const { return adjustments_ != surroundings_->adjustments_; }

  void reopen() {
    const std::scoped_lock lock(surroundings_->mutex_);
    adjustments_ = surroundings_->adjustments_;
    const auto warn = [this](std::string_view obstacle) {
      if (build_.traced) return;
      surroundings_->warn_("engine_fallback",
                           fmt::format("{} runs under a slower engine, because it {}.",
                                       surroundings_->name_, obstacle));
    };
    runner_ =
        open_runner(surroundings_->adjusted(build_), engine_, surroundings_->runtime_, stop_, warn);
  }

  std::shared_ptr<Surroundings> surroundings_;
  Runnable build_;
  EngineChoice engine_;
  std::stop_token stop_;
  unsigned adjustments_ = 0;
  std::unique_ptr<Runner> runner_;
};

Surroundings::Surroundings(const SourceFile& file, Culprit role, Runnable ordinary,
                           const RuntimeFiles& runtime, Warn warn)
    : name_(file.path),
      role_(role),
      ordinary_(std::move(ordinary)),
      runtime_(runtime),
      warn_(warn),
      named_files_(file.path, role, std::move(warn)) {}

std::unique_ptr<Runner> Surroundings::open(Runnable build, EngineChoice engine,
                                           std::stop_token stop) {
  return std::make_unique<AdjustingRunner>(shared_from_this(), std::move(build), engine,
                                           std::move(stop));
}

Runnable Surroundings::adjusted(Runnable build) const {
  append(build.environment, named_files_.environment());
  if (is_edited_) {
    std::string& script = build.built.command.back();
    build.built.module_folders.insert(build.built.module_folders.begin(),
                                      fs::path(script).parent_path());
    script = build.built.script_copy;
  }
  return build;
}

// A script runs from its own place as long as it can, because it may look for files beside itself.
void Surroundings::notice_edit() {
  if (ordinary_.built.script_copy.empty()) return;
  const std::string& script = ordinary_.built.command.back();
  std::error_code missing;
  const fs::file_time_type version = fs::last_write_time(script, missing);
  const std::scoped_lock lock(mutex_);
  if (is_edited_ || version == checked_version_) return;
  const bool is_first_check = checked_version_ == fs::file_time_type::max();
  checked_version_ = version;
  if (is_first_check && !missing && read_file(script) == read_file(ordinary_.built.script_copy)) {
    return;
  }
  is_edited_ = true;
  ++adjustments_;
}

void Surroundings::notice_named_files(unsigned adjustments, std::span<const Job> jobs,
                                      std::span<const Outcome> outcomes, const Limits& limits,
                                      const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (adjustments != adjustments_) return;  // These outcomes are out of date.
  for (std::size_t i = 0; i < outcomes.size() && !named_files_.is_settled(); ++i) {
    const auto probe_job = [&] {
      return probe(adjusted(ordinary_), jobs[i], limits, runtime_, stop);
    };
    if (!named_files_.learn(jobs[i], outcomes[i], probe_job)) continue;
    ++adjustments_;
    return;
  }
}

void Surroundings::expect_no_fault(const Runnable& build, const Job& job, const Outcome& outcome,
                                   const Limits& limits, const std::stop_token& stop) {
  if (build.sanitized) {
    if (const std::optional<std::string> why = why_sanitizer_did_not_start(outcome)) {
      warn_("no_sanitizer",
            "No case is checked for undefined behaviour. The sanitizers cannot start: " + *why);
    }
    return;
  }
  if (build.traced) return;                      // It only guides the search.
  if (build.family != ordinary_.family) return;  // It is a tool that runs the program.
  expect_no_machine_fault(name_, role_, outcome, limits);
  if (outcome.ending == Ending::signalled && outcome.engine == &kSpawnEngine) {
    expect_enough_stack(job, limits, stop);
  }
}

// Only root may raise a hard limit, and a plain `ulimit -s` sets the hard limit too.
void Surroundings::expect_enough_stack(const Job& job, const Limits& limits,
                                       const std::stop_token& stop) {
  constexpr std::uint64_t kAboveMain = 256 << 10;  // the arguments and the environment
  const std::uint64_t wanted = stack_megabytes(limits) << 20;
  const std::optional<std::string> limit = kStackLimit.if_below(wanted);
  if (!limit) return;
  const std::string advice = fmt::format("The memory limit allows a stack of {} MB. {}",
                                         stack_megabytes(limits), kHowToLiftALimit);
  std::unique_lock lock(mutex_);
  const Runnable program = adjusted(ordinary_);
  lock.unlock();
  const Probed probed =
      job.input_pipe.empty() ? probe(program, job, limits, runtime_, stop) : Probed();
  const std::uint64_t used = probed.stack_bytes_at_crash;
  if (!probed.was_watched) {
    warn_("low_stack", fmt::format("{} may crash only because of {}. {}", name_, *limit, advice));
  } else if (used != 0 && used < wanted && kStackLimit.if_below(used + kAboveMain)) {
    throw Error(kExitUsage, Culprit::usage,
                fmt::format("{} needs more stack than {} gives it. {}", name_, *limit, advice),
                std::string(job.input));
  }
}

}  // namespace refute
