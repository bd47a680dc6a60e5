#include "driver/cli/options_table.h"

#include <array>

#include "driver/compile/language.h"
#include "driver/problem/builtin/builtin.h"

namespace refute {
namespace {

std::vector<std::string> problem_names() {
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_ins()) names.emplace_back(built_in.name);
  return names;
}

std::vector<std::string> language_tags() {
  std::vector<std::string> tags;
  for (const Language& language : languages()) tags.emplace_back(language.tag);
  return tags;
}

}  // namespace

std::span<const CommandInfo> command_table() {
  static constexpr std::array<CommandInfo, 8> kCommands = {{
      {"run", "[SOLUTION]", "Judge samples and saved cases, then search, shrink and report",
       "refute sol.cpp --brute brute.cpp --gen gen.py"},
      {"shrink", "SOLUTION INPUT", "Shrink a failing input that you already have",
       "refute shrink sol.cpp big.in --brute brute.cpp"},
      {"test", "SOLUTION [INPUT or DIR]...", "Judge the files; with none, samples and saved cases",
       "refute test sol.cpp tests/ --problem cheese"},
      {"gen", "", "Print one input, or write many", "refute gen --problem heater --seed 7"},
      {"validate", "INPUT...", "Name the first rule that each input breaks",
       "refute validate room.in --problem heater"},
      {"solve", "[INPUT]", "Answer a built-in problem",
       "refute solve room.in --problem heater --trace"},
      {"infer", "[INPUT]...", "Print a format learned from the files, or from --gen",
       "refute infer --gen gen.py"},
      {"slow", "SOLUTION", "Look for the slowest valid input",
       "refute slow sol.cpp --format input.fmt"},
  }};
  return kCommands;
}

std::span<const OptionInfo> option_table() {
  using enum ValueKind;
  constexpr std::string_view kProblem = "Naming the problem";
  constexpr std::string_view kJudging = "Judging";
  constexpr std::string_view kCompiling = "Compiling";
  constexpr std::string_view kRun = "The run";
  constexpr std::string_view kReports = "Reports";
  constexpr std::string_view kOther = "Other";
  static const std::vector<std::string_view> judges = {"run", "shrink", "test"};
  static const std::vector<std::string_view> runs = {"run", "shrink", "test", "slow"};
  // clang-format off
  static const std::vector<OptionInfo> options = {
      {kProblem, "problem", "NAME|DIR", choice_or_folder, "A built-in problem, or a problem folder or package", {}, problem_names()},
      {kProblem, "brute", "FILE", file, "The reference solution", judges},
      {kProblem, "gen", "FILE", file, "A generator; its seed is its first argument. Repeatable", {}, {}, true},
      {kProblem, "gen-args", "TEXT", text, "The generator's arguments instead, with {seed} in them"},
      {kProblem, "format", "FILE", file, "A description of the input: generator and validator in one"},
      {kProblem, "validator", "FILE", file, "A program that accepts or rejects an input"},
      {kJudging, "checker", "FILE", file, "A program that judges an output", judges},
      {kJudging, "interactor", "FILE", file, "The other side of an interactive problem", judges},
      {kJudging, "compare", "MODE", choice, "tokens (the default), lines or exact", judges, {"tokens", "lines", "exact"}},
      {kJudging, "ignore-case", "", none, "Take YES and yes as equal", judges},
      {kJudging, "tolerance", "EPS", text, "The absolute or relative error allowed in reals", judges},
      {kJudging, "time-limit", "SECONDS", text, "For one run of the solution; default: the problem's, else 2", runs},
      {kJudging, "memory-limit", "MB", text, "For one run of the solution; default: the problem's, else 256", runs},
      {kJudging, "helper-time-limit", "SECONDS", text, "For the other programs; default 10"},
      {kCompiling, "cxxflags", "TEXT", text, "More flags for C and C++, as in --cxxflags=-DHEAVY", {}, {}, true},
      {kCompiling, "I", "DIR", folder, "A folder of headers, such as testlib's. Repeatable", {}, {}, true},
      {kCompiling, "lang", "TAG", choice, "The solution's language, such as pypy3 or cpp20", runs, language_tags()},
      {kRun, "budget", "SECONDS", text, "How long to search; default 10, unless --cases is given", {"run", "slow"}},
      {kRun, "cases", "N", text, "How many cases to search, or to write with gen", {"run", "gen", "slow"}},
      {kRun, "seed", "N", text, "Below 2^53; default: fresh, and printed", {"run", "shrink", "gen", "infer", "slow"}},
      {kRun, "case", "K", text, "Which case of the seed to print; default 1", {"gen"}},
      {kRun, "jobs", "N", text, "Workers; default: every core", {"run"}},
      {kRun, "shard", "I/N", text, "Take every N-th case of --seed, from the I-th", {"run", "gen"}},
      {kRun, "shrink-budget", "SECONDS", text, "The most time to spend shrinking; default 10", {"run", "shrink"}},
      {kRun, "no-shrink", "", none, "Report the first failure as it is", {"run"}},
      {kRun, "engine", "ENGINE", choice, "auto, snapshot, fork, or spawn: a fresh process each run", {}, {"auto", "snapshot", "fork", "spawn"}},
      {kRun, "sanitize", "WHEN", choice, "auto (a share of the cases), always or off", judges, {"auto", "always", "off"}},
      {kReports, "out", "DIR", folder, "Where inputs are saved; default refute-out", {"run", "shrink", "test", "gen", "slow"}},
      {kReports, "json", "", none, "Print one JSON object instead of the report", runs},
      {kReports, "junit", "FILE", file, "Also write JUnit XML", judges},
      {kReports, "html", "FILE", file, "Also write a self-contained page", judges},
      {kOther, "naive", "", none, "Answer with the naive solver", {"solve"}},
      {kOther, "trace", "", none, "Show every step: pictures on a terminal, else plain text", {"solve"}},
      {kOther, "trace-as", "FORM", choice, "--trace as pictures or plain, wherever it is printed", {"solve"}, {"pictures", "plain"}},
      {kOther, "help", "", none, "Show the help, or that of one command"},
      {kOther, "version", "", none, "Show the version"},
  };
  // clang-format on
  return options;
}

std::span<const ExitInfo> exit_table() {
  static constexpr std::array<ExitInfo, 5> kExits = {{
      {0, "No counterexample was found"},
      {1, "A counterexample was found, or an input is invalid (validate)"},
      {2, "Wrong usage, or a file that is missing, invalid or does not compile"},
      {3, "A helper program or refute is at fault, or no case could be judged"},
      {130, "Interrupted with nothing found"},
  }};
  return kExits;
}

std::string_view version() { return REFUTE_VERSION; }

}  // namespace refute
