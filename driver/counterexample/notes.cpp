#include "driver/counterexample/notes.h"

#include <fmt/format.h>

#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "driver/judge/judge.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::uint32_t kOtherHashSeeds = 12;
constexpr std::size_t kLongestQuotedInput = 60;

// The failure was confirmed many times with its own seed, so a pass with another is no accident.
std::optional<std::string> note_on_hash_seed(const Judging& judging, const Program& solution,
                                             const Failure& failure, const std::stop_token& stop) {
  const Judgement& failed = failure.judgement;
  if (failed.verdict == Verdict::flaky) return std::nullopt;
  if (failed.hash_seed == 0 && !may_use_sets(solution)) return std::nullopt;
  const Case test = with_answer(failure.input, failed);
  double seconds = 0;
  for (std::uint32_t seed = 0; seed <= kOtherHashSeeds; ++seed) {
    if (seed == failed.hash_seed) continue;
    CaseRunner runner(judging, solution.under({.hash_seed = seed}), Isolation::fresh, stop);
    const CaseResult result = runner.run({&test, 1}, {solution.limits.seconds, 0}).front();
    if (!result.is_suspect()) {
      return fmt::format(
          "It fails with PYTHONHASHSEED={} and passes with {}, so it depends on the order of a "
          "set, or on hash(). On a judge, that order changes from run to run. Use sorted().",
          failed.hash_seed, seed);
    }
    seconds += result.judgement.seconds;
    if (seconds > time_policy::kReproducing) break;
  }
  if (failed.hash_seed == 0) return std::nullopt;
  return fmt::format("It ran with PYTHONHASHSEED={}, which decides the order of a set.",
                     failed.hash_seed);
}

std::optional<std::string> note_on_windows_format(const Program& program) {
  if (!program.source) return std::nullopt;
  const std::string& source = *program.source;
  // A source that asks for the system probably has both forms.
  if (!contains(source, "%I64") || contains(source, "WIN32") || contains(source, "_MSC_VER")) {
    return std::nullopt;
  }
  return program.name +
         " uses %I64d or a similar format, which means a 64-bit integer only on "
         "Windows. Here, and on most judges, write %lld.";
}

}  // namespace

std::vector<std::string> notes_on_cause(const Judging& judging, const Program& solution,
                                        const Failure& failure, const std::stop_token& stop) {
  std::vector<std::string> notes;
  if (failure.judgement.depends_on_unset_memory()) {
    notes.emplace_back(
        "refute filled the memory that the program never sets, and got this result. With other "
        "contents the result changes, so an ordinary run may pass by luck. Give every local "
        "variable, and all memory from new or malloc, a value before it is read.");
  }
  for (const auto& note :
       {note_on_hash_seed(judging, solution, failure, stop), note_on_windows_format(solution),
        note_on_windows_format(judging.reference)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

std::string note_on_reference(const Error& fault) {
  const std::string input =
      replace_all(std::string(trim_end(fault.input.value_or(""))), "\n", " / ");
  return fmt::format("Shrinking left out a smaller input{}, because {}",
                     input.size() <= kLongestQuotedInput ? fmt::format(" ({})", input) : "",
                     replace_all(fault.what(), "\n", " "));
}

}  // namespace refute
