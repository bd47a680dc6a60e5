#include "driver/run/engines.h"

#include <algorithm>
#include <csignal>
#include <fstream>

#include "driver/core/strings.h"
#include "driver/run/server.h"

namespace refute {

namespace {

constexpr Limits kCompilerLimits = {.seconds = 300, .megabytes = 8192};

// Nearly all of the memory, so that endless recursion always overflows the stack first.
std::uint64_t stack_megabytes(const Limits& limits) {
  return std::clamp<std::uint64_t>(limits.megabytes, 24, 1040) - 16;
}

// Only an executable that names a dynamic loader heeds LD_PRELOAD.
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

ServerPlan with_resident(ServerPlan plan, std::string_view engine) {
  plan.setup.allows_resident = 1;
  plan.resident_engine = engine;
  return plan;
}

ServerPlan spawn_plan(const Runnable& program, const Limits& limits, const RuntimeFiles& runtime) {
  ServerPlan plan{runtime.launcher(), program.command, program.environment};
  plan.setup.stack_bytes = stack_megabytes(limits) << 20;
  // The sanitizer of g++ 12 cannot start where a new kernel randomises many address bits.
  plan.setup.fixed_addresses = program.sanitized;
  if (program.family == Family::native || program.family == Family::c) {
    plan.environment.push_back("REFUTE_PRELOAD=" + runtime.library());
  } else if (program.family == Family::python) {
    append(plan.environment,
           {"PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED="});
  } else if (program.family == Family::jvm) {
    plan.command.insert(plan.command.begin() + 1,
                        {fmt::format("-Xmx{}m", limits.megabytes),
                         fmt::format("-Xss{}m", stack_megabytes(limits))});
  }
  return plan;
}

ServerPlan warm_jvm_plan(ServerPlan plan, const Runnable& program, const Limits& limits,
                         const RuntimeFiles& runtime) {
  const Command fresh = plan.command;
  plan.setup.resident_command = static_cast<std::uint32_t>(fresh.size());
  // Classes that live for one job are not worth verifying again, or the optimising compiler's time.
  plan.command.insert(plan.command.end(), fresh.begin(), fresh.end() - 2);
  append(plan.command, {program.java_harness_classes, "-XX:TieredStopAtLevel=1",
                        "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
                        "-XX:MetaspaceSize=16m", "refute.Warm", runtime.library(), fresh.end()[-2],
                        fresh.back(), std::to_string(stack_megabytes(limits))});
  return with_resident(std::move(plan), "warm");
}

// The last is always a plain spawn.
std::vector<ServerPlan> plans_for(const Runnable& program, Engine engine, const Limits& limits,
                                  const RuntimeFiles& runtime) {
  const ServerPlan spawn = spawn_plan(program, limits, runtime);
  if (engine == Engine::spawn) return {spawn};
  const bool may_reside = engine != Engine::fork;
  std::vector<ServerPlan> plans;
  if (!program.server.empty()) {
    ServerPlan plan = served_by(spawn, {program.server});
    plan.setup.fixed_addresses = 1;
    plans.push_back(may_reside ? with_resident(plan, "snapshot") : plan);
  }
  if (program.family == Family::python) {
    const ServerPlan plan = served_by(spawn, {program.command.front(), runtime.python_harness(),
                                              runtime.library(), program.command.back()});
    plans.push_back(may_reside ? with_resident(plan, "warm") : plan);
  } else if (program.family == Family::jvm) {
    if (may_reside && !program.java_harness_classes.empty()) {
      plans.push_back(warm_jvm_plan(spawn, program, limits, runtime));
    }
  } else if (program.family != Family::hosted && is_dynamic_executable(program.command.front())) {
    plans.push_back(served_by(spawn, program.command));
  }
  plans.push_back(spawn);
  return plans;
}

class ServerRunner : public Runner {
 public:
  ServerRunner(Runnable program, Engine engine, const RuntimeFiles& runtime,
               std::function<void()> on_fall_back)
      : program_(std::move(program)),
        engine_(engine),
        runtime_(runtime),
        on_fall_back_(std::move(on_fall_back)) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    if (jobs.empty()) return {};
    for (;;) {
      // A batch that was interrupted is still running.
      if (!server_ || server_->is_busy() || limits.megabytes != megabytes_) start(limits);
      if (auto outcomes = server_->run(jobs, allowance(limits))) return std::move(*outcomes);
      const bool had_started = server_->ever_started();
      server_.reset();
      if (choice_ + 1 < plans_.size()) {
        ++choice_;
        on_fall_back_();
      } else if (!had_started) {
        throw Error(kExitFault, Culprit::refute, "cannot start programs: is $TMPDIR writable?");
      } else if (jobs.size() > 1) {
        jobs = jobs.first(1);
      } else {
        return {{.ending = Ending::signalled, .code = SIGKILL}};  // it killed its own parent
      }
    }
  }

  std::string_view engine() const override { return server_ ? server_->usual_engine() : "spawn"; }

 private:
  void start(const Limits& limits) {
    megabytes_ = limits.megabytes;
    plans_ = plans_for(program_, engine_, limits, runtime_);
    server_.emplace(plans_[choice_]);
  }

  // A JVM holds its heap and its stack to the limit by itself, and needs room beside them. A server
  // would fill the very smallest limits by itself.
  Limits allowance(Limits limits) const {
    if (engine_ != Engine::spawn) limits.megabytes = std::max<std::uint64_t>(limits.megabytes, 16);
    if (program_.family == Family::jvm) limits.megabytes = 3 * limits.megabytes + 256;
    return limits;
  }

  Runnable program_;
  Engine engine_;
  const RuntimeFiles& runtime_;
  std::function<void()> on_fall_back_;
  std::vector<ServerPlan> plans_;
  std::size_t choice_ = 0;
  std::uint64_t megabytes_ = 0;
  std::optional<Server> server_;
};

}  // namespace

std::unique_ptr<Runner> open_runner(Runnable program, Engine engine, const RuntimeFiles& runtime,
                                    std::function<void()> on_fall_back) {
  return std::make_unique<ServerRunner>(std::move(program), engine, runtime,
                                        std::move(on_fall_back));
}

Executed execute(const Command& command, const RuntimeFiles& runtime) {
  Server server({runtime.launcher(), command, {}, {.keeps_folder = 1}});
  const Job job;
  std::optional<std::vector<Outcome>> outcomes = server.run({&job, 1}, kCompilerLimits);
  if (!outcomes) throw Error(kExitFault, Culprit::refute, "cannot start " + command.front());
  Outcome& outcome = outcomes->front();
  return {outcome.succeeded(), std::move(outcome.output), std::move(outcome.errors)};
}

}  // namespace refute
