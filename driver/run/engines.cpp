#include "driver/run/engines.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "driver/core/shell_limits.h"
#include "driver/core/strings.h"
#include "driver/run/address_space.h"
#include "driver/run/machine_faults.h"
#include "driver/run/server.h"

namespace refute {

namespace {

constexpr Limits kCompilerLimits = {.seconds = 300, .megabytes = 8192};

// Only an executable that names a dynamic loader obeys LD_PRELOAD.
bool is_dynamic_executable(const std::string& path) {
  std::string head(4096, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  return head.starts_with("\177ELF") && contains(head, "/ld-linux");
}

ServerPlan served_by(ServerPlan plan, Command command) {
  plan.command = std::move(command);
  plan.setup.serves_itself = 1;
  return plan;
}

ServerPlan with_reused_process(ServerPlan plan, const Engine& engine) {
  plan.setup.allows_long_lived = 1;
  plan.reused_engine = &engine;
  return plan;
}

// All but the main class.
Command jvm_command(const Runnable& program, const Limits& limits, const std::string& class_path) {
  Command command = program.built.command;
  append(command, {fmt::format("-Xmx{}m", limits.megabytes),
                   fmt::format("-Xss{}m", stack_megabytes(limits)), "-cp", class_path});
  return command;
}

std::string python_path(std::vector<std::string> folders) {
  if (const char* inherited = std::getenv("PYTHONPATH")) folders.emplace_back(inherited);
  return "PYTHONPATH=" + join(folders, ":");
}

ServerPlan spawn_plan(const Runnable& program, const Limits& limits, const RuntimeFiles& runtime) {
  ServerPlan plan{runtime.launcher(), program.built.command, program.environment};
  plan.setup.stack_bytes = stack_megabytes(limits) << 20;
  plan.setup.address_bytes = program.address_megabytes << 20;
  // The sanitizer of g++ 12 cannot start where a new kernel randomises many address bits.
  plan.setup.fixed_addresses = program.sanitized;
  if (program.family == Family::native || program.family == Family::c) {
    plan.environment.push_back("REFUTE_PRELOAD=" + runtime.library());
  } else if (program.family == Family::python) {
    append(plan.environment, {"PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1"});
    if (!program.built.module_folders.empty()) {
      plan.environment.push_back(python_path(program.built.module_folders));
    }
  } else if (program.family == Family::jvm) {
    plan.command = jvm_command(program, limits, program.built.class_path);
    plan.command.push_back(program.built.main_class);
  }
  return plan;
}

ServerPlan warm_jvm_plan(ServerPlan plan, const Runnable& program, const Limits& limits,
                         const RuntimeFiles& runtime) {
  plan.setup.long_lived_command = static_cast<std::uint32_t>(plan.command.size());
  // Classes that live for one job are not worth verifying again, or the optimising compiler's time.
  append(plan.command, jvm_command(program, limits, program.java_harness_classes));
  append(plan.command, {"-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote", "-XX:MetaspaceSize=16m", "refute.Warm",
                        runtime.library(), program.built.class_path, program.built.main_class,
                        std::to_string(stack_megabytes(limits))});
  return with_reused_process(std::move(plan), kWarmEngine);
}

// The last is always a plain spawn.
std::vector<ServerPlan> plans_for(const Runnable& program, EngineChoice engine,
                                  const Limits& limits, const RuntimeFiles& runtime) {
  const ServerPlan spawn = spawn_plan(program, limits, runtime);
  if (engine == EngineChoice::spawn) return {spawn};
  const bool may_reuse = engine != EngineChoice::fork;
  std::vector<ServerPlan> plans;
  if (!program.server.empty()) {
    ServerPlan plan = served_by(spawn, {program.server});
    plan.setup.fixed_addresses = 1;
    plans.push_back(may_reuse ? with_reused_process(plan, kSnapshotEngine) : plan);
  }
  if (program.family == Family::python) {
    const ServerPlan plan =
        served_by(spawn, {program.built.command.front(), runtime.python_harness(),
                          runtime.library(), program.built.command.back()});
    plans.push_back(may_reuse ? with_reused_process(plan, kWarmEngine) : plan);
  } else if (program.family == Family::jvm) {
    if (may_reuse && !program.java_harness_classes.empty()) {
      plans.push_back(warm_jvm_plan(spawn, program, limits, runtime));
    }
  } else if (program.family != Family::hosted &&
             is_dynamic_executable(program.built.command.front())) {
    plans.push_back(served_by(spawn, program.built.command));
  }
  plans.push_back(spawn);
  return plans;
}

class ServerRunner : public Runner {
 public:
  ServerRunner(Runnable program, EngineChoice engine, const RuntimeFiles& runtime,
               std::stop_token stop, OnFallBack on_fall_back)
      : program_(std::move(program)),
        engine_(engine),
        runtime_(runtime),
        stop_(std::move(stop)),
        on_fall_back_(std::move(on_fall_back)),
        is_too_large_(program_.address_megabytes != 0 &&
                      static_bytes_of(program_.built.command.front()) > program_.address_megabytes
                                                                            << 20) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    if (jobs.empty()) return {};
    // The kernel would end it with a plain SIGSEGV.
    if (is_too_large_) return {{.ending = Ending::out_of_memory}};
    for (;;) {
      // A batch that was interrupted is still running.
      if (!server_ || server_->is_busy() || limits.megabytes != megabytes_) start(limits);
      if (auto outcomes = server_->run(jobs, allowance(limits))) {
        explain_slowness();
        return std::move(*outcomes);
      }
      const bool had_started = server_->ever_started();
      server_.reset();
      if (choice_ + 1 < plans_.size()) {
        ++choice_;
        on_fall_back_(had_started ? "stopped its server" : "did not start under the faster one");
      } else if (!had_started) {
        throw Error(kExitFault, Culprit::refute,
                    "refute cannot start programs." + low_limits_note());
      } else if (jobs.size() > 1) {
        jobs = jobs.first(1);
      } else {
        return {{.ending = Ending::signalled, .code = SIGKILL}};  // it killed its own parent
      }
    }
  }

  const Engine& engine() const override { return server_ ? server_->usual_engine() : kSpawnEngine; }

 private:
  void start(const Limits& limits) {
    megabytes_ = limits.megabytes;
    plans_ = plans_for(program_, engine_, limits, runtime_);
    server_.emplace(plans_[choice_], stop_);
  }

  void explain_slowness() {
    if (has_explained_ || !server_->has_fallen_back()) return;
    has_explained_ = true;
    const std::string obstacle = server_->obstacle();
    if (!obstacle.empty()) {
      on_fall_back_(obstacle);
    } else if (program_.family == Family::jvm) {
      on_fall_back_("changes the JVM, closes a standard stream or leaves a thread running");
    } else if (!server_->has_had_crashes()) {
      // After a few crashes the slower engine is used for a while, and that needs no warning.
      on_fall_back_("cannot run twice in one process");
    }
  }

  // A JVM holds its heap and its stack to the limit by itself, and needs room beside them. A server
  // would fill the very smallest limits by itself.
  Limits allowance(Limits limits) const {
    if (engine_ != EngineChoice::spawn)
      limits.megabytes = std::max<std::uint64_t>(limits.megabytes, 16);
    if (program_.family == Family::jvm) limits.megabytes = 3 * limits.megabytes + 256;
    return limits;
  }

  Runnable program_;
  EngineChoice engine_;
  const RuntimeFiles& runtime_;
  std::stop_token stop_;
  OnFallBack on_fall_back_;
  bool is_too_large_;
  bool has_explained_ = false;
  std::vector<ServerPlan> plans_;
  std::size_t choice_ = 0;
  std::uint64_t megabytes_ = 0;
  std::optional<Server> server_;
};

}  // namespace

std::uint64_t stack_megabytes(const Limits& limits) {
  return std::clamp<std::uint64_t>(limits.megabytes, 24, 1040) - 16;
}

std::unique_ptr<Runner> open_runner(Runnable program, EngineChoice engine,
                                    const RuntimeFiles& runtime, std::stop_token stop,
                                    OnFallBack on_fall_back) {
  return std::make_unique<ServerRunner>(std::move(program), engine, runtime, std::move(stop),
                                        std::move(on_fall_back));
}

Executed execute(const Command& command, const RuntimeFiles& runtime, std::stop_token stop) {
  Server server({runtime.launcher(), command, {}, {.keeps_folder = 1}}, std::move(stop));
  const Job job;
  std::optional<std::vector<Outcome>> outcomes = server.run({&job, 1}, kCompilerLimits);
  if (!outcomes) {
    throw Error(kExitFault, Culprit::refute, "cannot start " + command.front() + low_limits_note());
  }
  Outcome& outcome = outcomes->front();
  expect_no_machine_fault(command.front(), Culprit::usage, outcome, kCompilerLimits);
  return {outcome.succeeded(), std::move(outcome.output), std::move(outcome.errors)};
}

}  // namespace refute
