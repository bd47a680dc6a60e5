#include "driver/usecases/find_slowest.h"

#include "driver/cases/saved_cases.h"
#include "driver/search/slow_inputs.h"
#include "driver/search/worker.h"

namespace refute {
namespace {

void add_slow_warnings(Result& run, const Problem& problem, const SlowInputs& strategy,
                       const std::string& obstacle) {
  if (!problem.inputs.can_choose_size()) {
    run.warnings.push_back({"sizes_not_chosen",
                            "The inputs were no larger than the generators and files made them. "
                            "With --format, refute goes up to the problem's limits."});
  } else if (!strategy.has_reached_largest_size()) {
    run.warnings.push_back(
        {"largest_not_reached",
         "The search ended before the largest sizes. Raise --budget or --cases."});
  }
  if (run.skipped > run.cases) {
    run.warnings.push_back(
        {"mostly_invalid",
         "Most inputs were invalid and left out. The last broke this rule: " + obstacle});
  }
}

void save_measured(const SavedCases& saved, SlowResult& slow) {
  try {
    if (slow.slowest && !slow.is_tle)
      slow.slowest->path = saved.save_slow("slowest", slow.slowest->input);
    if (slow.crash) slow.crash->path = saved.save_slow("crash", slow.crash->input);
  } catch (const std::system_error& error) {
    slow.run.warnings.push_back({"not_saved", error.what()});
  }
}

}  // namespace

SlowResult find_slowest(const Problem& problem, const Program& solution, RunOptions options,
                        const RunContext& context) {
  options.search.workers = 1;
  options.counterexample.shrink_seconds.reset();
  SlowInputs strategy(problem, options.search, context.stop);
  SearchState state(options.search, context);
  ReferenceLimits unused;
  const std::uint64_t most =
      options.search.cases ? *options.search.cases + problem.samples.size() : UINT64_MAX;
  Rounds rounds({.propose =
                     [&](std::uint64_t position) {
                       return position < most ? strategy.propose({position}) : std::nullopt;
                     },
                 .observe =
                     [&](const Rounds::Round& round) {
                       for (const auto& [begin, results] : round.results) {
                         for (const Observation& observation : results)
                           strategy.observe(observation);
                       }
                     }});
  run_workers(problem, solution, rounds, state, unused);

  SlowResult slow = strategy.result();
  slow.limits = solution.limits;
  const Result counts = std::exchange(slow.run, empty_result(problem, solution.name, options));
  record_outcome(slow.run, context, [&] {
    const SearchFindings& found = state.findings();
    std::optional<Failure> tle =
        add_search(slow.run, {found.failure, found.exception, counts.cases, counts.distinct,
                              counts.skipped, state.seconds(), std::string(kSpawnEngine.name)});
    if (!slow.slowest) {
      throw Error(kExitFault, Culprit::generator,
                  problem.inputs.sources.empty()
                      ? "none of the samples is valid"
                      : "no valid input could be made, because of this rule: " + found.obstacle);
    }
    if (tle) {
      tle->case_number.reset();  // `refute gen` does not make these sizes.
      add_conclusion(slow.run,
                     make_counterexample(problem, solution, *tle, options.counterexample, context));
      slow.slowest->path = slow.run.counterexample->path;
    } else {
      add_slow_warnings(slow.run, problem, strategy, found.obstacle);
    }
    if (const auto& out = options.counterexample.out)
      save_measured({*out, solution.name, problem.identity}, slow);
  });
  return slow;
}

}  // namespace refute
