#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/engine.h"
#include "driver/core/family.h"
#include "driver/core/trace.h"
#include "gen/text.h"

namespace refute {

struct Limits {
  double seconds = 2;  // CPU time. A run that waits instead is ended after about twice as long.
  std::uint64_t megabytes = 256;  // resident memory
};

constexpr Limits kHelperLimits = {.seconds = 10, .megabytes = 2048};

// One run of a program. The views must outlive the call that takes the job.
struct Job {
  std::vector<std::string> arguments;
  std::string_view input;
  // Up to three files for the program to read. Their paths come before the other arguments.
  std::vector<std::string_view> files;
  std::uint64_t clock_seed = 0;  // if set, the program's clock is derived from it
  // If set, standard input and output are these named pipes instead.
  std::string input_pipe;
  std::string output_pipe;
  std::string working_files;  // an absolute folder; what it holds is copied to where the job runs
};

enum class Ending { exited, signalled, out_of_time, blocked, out_of_memory, out_of_output };

struct Outcome {
  Ending ending = Ending::exited;
  int code = 0;  // the exit code, or the signal
  std::string output;
  std::string errors;  // the end of standard error
  double seconds = 0;
  std::uint64_t kilobytes = 0;
  const Engine* engine = &kSpawnEngine;  // that ran this job
  Trace trace;
  bool ignored_input = false;  // There was an input, and it read none of standard input.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
  bool timed_out() const { return ending == Ending::out_of_time || ending == Ending::blocked; }
};

// Runs one program many times. Each thread needs its own.
class Runner {
 public:
  virtual ~Runner() = default;

  // The outcomes of the first jobs, at least one. A batch ends early after a run that hits a limit
  // and when it has taken long or printed much. Throws Interrupted once its token is stopped.
  virtual std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) = 0;

  // What ran most of the jobs.
  virtual const Engine& engine() const = 0;

  Outcome run_one(const Job& job, const Limits& limits) {
    return std::move(run({&job, 1}, limits).front());
  }

  std::vector<Outcome> run_all(std::span<const Job> jobs, const Limits& limits) {
    std::vector<Outcome> outcomes = run(jobs, limits);
    while (outcomes.size() < jobs.size()) {
      for (Outcome& next : run(jobs.subspan(outcomes.size()), limits)) {
        outcomes.push_back(std::move(next));
      }
    }
    return outcomes;
  }
};

enum class Build {
  ordinary,
  sanitized,  // It checks for undefined behaviour. A solution's also traces its lines.
  traced,     // It traces its lines, blocks and comparisons.
  memcheck,   // It runs under valgrind, which names the line that uses unset memory.
};

enum class Isolation {
  fast,   // the quickest engine that is allowed and works
  fresh,  // a new process for each run, as on a judge
};

// The constants in a program's source.
struct Literals {
  std::vector<std::int64_t> numbers;
  std::vector<std::string> words;  // strings and characters
  std::string tested_letters;      // after `==`, `!=` or `case`, and never after `=`
};

// What a judge leaves to chance. A right program works under all conditions.
struct Conditions {
  std::uint8_t fill = 0;        // in a sanitizer build, each byte of memory that was never set
  std::uint32_t hash_seed = 0;  // It decides the order of a Python set.
};

// A program that is ready to run.
struct Program {
  std::string name;  // as the user wrote it
  Limits limits;     // for one run
  std::function<std::unique_ptr<Runner>(Isolation, std::stop_token, Build)> make_runner;
  Literals literals;
  Family family = Family::native;
  std::function<std::unique_ptr<Runner>(Conditions, Isolation, std::stop_token, Build)>
      make_runner_under;                      // empty if conditions make no difference
  std::shared_ptr<const std::string> source;  // the text of its main file; null for an executable
  std::string_view language;                  // its tag; empty for an executable

  bool has_hash_seed() const { return family == Family::python; }
  bool cannot_overflow() const { return family == Family::python; }

  Program under(Conditions conditions) const {
    Program same = *this;
    if (make_runner_under) same.make_runner = std::bind_front(make_runner_under, conditions);
    return same;
  }

  // The compiler puts clean-up code on lines that hold only a brace. Those are no use to a reader.
  bool has_code_on(std::size_t line) const {
    return source_line(line).find_first_not_of("{};") != std::string_view::npos;
  }

  // Without the blanks around it. Lines count from 1.
  std::string_view source_line(std::size_t number) const {
    std::string_view rest = source ? *source : std::string_view();
    while (--number > 0 && !rest.empty()) take_line(rest);
    const std::string_view line = trim_end(take_line(rest));
    return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
  }

  // Null if there is no such build. The first call for a build may have to wait for the compiler.
  std::unique_ptr<Runner> open(Isolation isolation, std::stop_token stop,
                               Build build = Build::ordinary) const {
    return make_runner(isolation, std::move(stop), build);
  }

  explicit operator bool() const { return static_cast<bool>(make_runner); }
};

}  // namespace refute
