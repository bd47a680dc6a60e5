#include "driver/cli/options_table.h"

#include <array>

#include "driver/compile/language.h"
#include "driver/problem/builtin/builtin.h"
#include "driver/search/options.h"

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

std::string OptionInfo::short_flag() const {
  return name == "brute" || name == "gen" || name == "jobs" ? std::string{'-', name.front()} : "";
}

std::span<const CommandInfo> command_table() {
  static constexpr std::array<CommandInfo, 9> kCommands = {{
      {"run", "[SOLUTION... or DIR]",
       "Look for a small input on which a solution fails, or on which several differ",
       "refute sol.cpp --brute brute.cpp --gen gen.py"},
      {"shrink", "SOLUTION INPUT", "Shrink a failing input that you already have",
       "refute shrink sol.cpp big.in --brute brute.cpp"},
      {"test", "SOLUTION [INPUT, DIR or -]...",
       "Judge these inputs, or else the samples and saved cases",
       "refute test sol.cpp tests/ --problem cheese"},
      {"debug", "SOLUTION [INPUT]", "Run the last failure with -g -DLOCAL and sanitizers",
       "refute debug sol.cpp"},
      {"gen", "[SOLUTION]", "Print one input, or write many",
       "refute gen --problem heater --seed 7"},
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
  constexpr OptionGroup kProblem = {"Naming the problem", true};
  constexpr OptionGroup kInputs = {"Making inputs"};
  constexpr OptionGroup kJudging = {"Judging", true};
  constexpr OptionGroup kCompiling = {"Compiling", true};
  constexpr OptionGroup kRun = {"The run"};
  constexpr OptionGroup kReports = {"Reports"};
  constexpr OptionGroup kOther = {"Other"};
  static const std::vector<std::string_view> reports = {"run", "shrink", "test"};
  static const std::vector<std::string_view> judges = {"run", "shrink", "test", "debug"};
  static const std::vector<std::string_view> runs = {"run", "shrink", "test", "debug", "slow"};
  static const std::vector<std::string_view> generates = {"run", "shrink", "gen", "infer", "slow"};
  static const std::vector<std::string_view> compiles = {"run", "shrink",   "test",  "debug",
                                                         "gen", "validate", "infer", "slow"};
  // clang-format off
  static const std::vector<OptionInfo> options = {
      {kProblem, "problem", "NAME|DIR", choice_or_folder, "A built-in problem, or a problem folder or package", {}, problem_names()},
      {kProblem, "brute", "FILE", file, "The reference: a solution that you trust, even if it is slow", {"run", "shrink", "test", "debug", "gen"}},
      {kProblem, "format", "FILE", file, "A description of the input. refute generates and checks inputs from it", {"run", "shrink", "test", "debug", "gen", "validate", "slow"}},
      {kProblem, "no-format", "", none, "Ignore a format that lies in the folder", {"run", "shrink", "test", "debug", "gen", "validate", "slow"}},
      {kProblem, "validator", "FILE", file, "A program that accepts or rejects an input", compiles},
      {kInputs, "gen", "FILE", file, "A program that prints an input. Its first argument is a seed. You may give several", generates, {}, true},
      {kInputs, "gen-args", "TEXT", text, "Other arguments for the generator. {seed} stands for the seed. Give it once, or once for each --gen", generates, {}, true},
      {kInputs, "max", "NAME=VALUE,...", text, "Lower the upper limits of these fields, as in --max n=8,a=20", {"run", "gen", "slow"}, {}, true},
      {kInputs, "largest", "", none, "Make inputs at the limits", {"gen"}},
      {kJudging, "checker", "FILE", file, "A program that judges an output", judges},
      {kJudging, "interactor", "FILE", file, "The judge's program of an interactive problem", judges},
      {kJudging, "compare", "MODE", choice, "How to compare outputs: tokens (the default), lines, exact, unordered-tokens or unordered-lines", judges, {"tokens", "lines", "exact", "unordered-tokens", "unordered-lines"}},
      {kJudging, "ignore-case", "", none, "Treat YES and yes as equal", judges},
      {kJudging, "tolerance", "EPS", text, "The absolute or relative error allowed in real numbers", judges},
      {kJudging, "time-limit", "SECONDS", text, "The solution's time limit. The default is the problem's, or 2", runs},
      {kJudging, "memory-limit", "MB", text, "The solution's memory limit. The default is the problem's, or 256", runs},
      {kJudging, "helper-time-limit", "SECONDS", text, "The time limit of the other programs. The default is 10", compiles},
      {kCompiling, "cxx", "PATH", file, "The C++ compiler: any g++ or clang++. The default is g++", compiles},
      {kCompiling, "cc", "PATH", file, "The C compiler: any gcc or clang. The default is gcc", compiles},
      {kCompiling, "with", "FILE", file, "Another source file of the solution, such as a grader. You may give several", runs, {}, true},
      {kCompiling, "cxxflags", "TEXT", text, "More flags for C and C++, as in --cxxflags=-DHEAVY", compiles, {}, true},
      {kCompiling, "I", "DIR", folder, "A folder of headers, such as testlib's. You may give several", compiles, {}, true},
      {kCompiling, "lang", "TAG", choice, "The solution's language, such as pypy3 or cpp20", runs, language_tags()},
      {kCompiling, "brute-lang", "TAG", choice, "The reference's language, such as pypy3", {"run", "shrink", "test", "debug", "gen"}, language_tags()},
      {kRun, "watch", "", none, "Run again whenever one of the files is saved, until Ctrl-C", {"run", "test", "debug"}},
      {kRun, "budget", "SECONDS", text, "How long to search. The default is 10, unless you give --cases", {"run", "slow"}},
      {kRun, "cases", "N", text, "How many cases to search, or to write with gen", {"run", "gen", "slow"}},
      {kRun, "search", "KIND", choice, "auto uses every strategy. random tries only the seed's numbered cases", {"run"}, {"auto", "random"}},
      {kRun, "without", "PART", choice, "Leave a part of the search out: tiny, biased, mutation, tracing or large. You may give several", {"run"}, {kFeatureNames.begin(), kFeatureNames.end()}, true},
      {kRun, "seed", "N", text, "A number below 2^53 that repeats a run. By default refute picks one and prints it", {"run", "shrink", "test", "gen", "infer", "slow"}},
      {kRun, "case", "K", text, "Which case of the seed to print. The default is 1", {"gen"}},
      {kRun, "jobs", "N", text, "How many cases to run at once. The default is the number of cores", {"run"}},
      {kRun, "shard", "I/N", text, "Do only part I of N parts of the search. It needs --seed", {"run", "gen"}},
      {kRun, "shrink-budget", "SECONDS", text, "The most time to spend shrinking. The default is 10", {"run", "shrink"}},
      {kRun, "no-shrink", "", none, "Report the first failure as it is", {"run", "shrink"}},
      {kRun, "engine", "ENGINE", choice, "How to run programs: auto, snapshot, fork, or spawn (a new process for each run)", compiles, {"auto", "snapshot", "fork", "spawn"}},
      {kRun, "sanitize", "WHEN", choice, "When to check for undefined behaviour: auto (on some cases), always or off", judges, {"auto", "always", "off"}},
      {kReports, "out", "DIR", folder, "Where inputs are saved. The default is refute-out", {"run", "shrink", "test", "debug", "gen", "slow"}},
      {kReports, "answers", "", none, "Also write the reference's answers. --brute implies it", {"gen"}},
      {kReports, "add-tests", "DIR", folder, "Write tests for the wrong submissions that a package's tests miss", {"run"}},
      {kReports, "json", "", none, "Print one JSON object instead of the report", {"run", "shrink", "test", "slow"}},
      {kReports, "junit", "FILE", file, "Also write JUnit XML", reports},
      {kReports, "html", "FILE", file, "Also write the report as one web page", reports},
      {kReports, "strict", "", none, "Exit with 4 if a pass has a guess, or a warning that weakens it", reports},
      {kReports, "show-output", "", none, "Show what the solution printed, also where it passed", {"test"}},
      {kOther, "gdb", "", none, "Open gdb on the solution", {"debug"}},
      {kOther, "naive", "", none, "Answer with the naive solver", {"solve"}},
      {kOther, "trace", "", none, "Show every step: pictures on a terminal, else plain text", {"solve"}},
      {kOther, "trace-as", "FORM", choice, "Show every step as pictures or as plain text, also outside a terminal", {"solve"}, {"pictures", "plain"}},
      {kOther, "help", "", none, "Show the help, or that of one command"},
      {kOther, "version", "", none, "Show the version"},
  };
  // clang-format on
  return options;
}

std::span<const ExitInfo> exit_table() {
  static constexpr std::array<ExitInfo, 6> kExits = {{
      {0, "No counterexample was found"},
      {1, "A counterexample was found, or an input is invalid (validate)"},
      {2, "The command is wrong, or a file is missing, is invalid or does not compile"},
      {3, "A helper program or refute is at fault, or no case could be judged"},
      {4, "With --strict: nothing was found, but the pass is weak"},
      {130, "The run was interrupted before it found anything"},
  }};
  return kExits;
}

std::string_view version() { return REFUTE_VERSION; }

}  // namespace refute
