#include "driver/usecases/several_solutions.h"

#include <algorithm>
#include <array>

#include "driver/judge/judge.h"

namespace refute {
namespace {

std::ptrdiff_t badness_of(const Result& result) {
  constexpr std::array kBestFirst = {kExitPassed, kExitWeak,  kExitInterrupted,
                                     kExitFound,  kExitUsage, kExitFault};
  return std::ranges::find(kBestFirst, result.exit_code()) - kBestFirst.begin();
}

// Shows what every solution does with the input on which one of them failed.
void add_outputs(const Problem& problem, std::span<const Program> solutions,
                 const std::stop_token& stop, Result& worst) {
  Judgement& shown = worst.counterexample->judgement;
  const Case test = {worst.counterexample->input, shown.expected};
  for (const Program& solution : solutions) {
    const Judgement own = solution.name == worst.solution
                              ? shown
                              : Judge(problem.judging, solution, stop).run_fresh(test).judgement;
    shown.outputs.push_back({solution.name, own.actual, own.verdict});
  }
}

Result judge_each(const Problem& problem, std::span<const Program> solutions, RunOptions options,
                  const RunContext& context, const SolutionJob& job) {
  if (options.search.seconds) *options.search.seconds /= static_cast<double>(solutions.size());
  std::vector<Result> runs;
  for (const Program& solution : solutions) {
    runs.push_back(job(problem, solution, options, context));
    if (runs.back().interrupted) break;
  }
  Result worst = worst_of(std::move(runs));
  if (worst.counterexample) {
    record_outcome(worst, context, [&] { add_outputs(problem, solutions, context.stop, worst); });
  }
  return worst;
}

}  // namespace

Result for_solutions(const Problem& problem, std::span<const Program> solutions,
                     const RunOptions& options, const RunContext& context, const SolutionJob& job) {
  if (solutions.size() == 1) return job(problem, solutions.front(), options, context);
  if (problem.judging.can_judge()) return judge_each(problem, solutions, options, context, job);
  Problem compared = problem;
  for (const Program& other : solutions.subspan(1)) {
    compared.judging.other_solutions.push_back(other);
    compared.roles.push_back({"solution", other.name});
  }
  return job(compared, solutions.front(), options, context);
}

Result worst_of(std::vector<Result> runs) {
  Result worst = *std::ranges::max_element(runs, {}, badness_of);
  worst.runs = std::move(runs);
  return worst;
}

}  // namespace refute
