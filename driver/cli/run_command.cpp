#include "driver/cli/commands.h"
#include "driver/cli/stress.h"
#include "driver/core/interrupt.h"

namespace refute {
namespace {

// What can be told before anything is compiled.
void check_roles(const Description& description) {
  const ProblemFiles& files = description.files;
  if (description.built_in != nullptr) return;
  if (!description.solution && !description.is_package) {
    throw usage_error("name a solution, as in: refute sol.cpp --brute brute.cpp --gen gen.py");
  }
  if (!description.solution && files.submissions.empty()) {
    throw usage_error(description.flags.problem +
                      " has no submissions of its own; name a solution");
  }
  const bool can_judge = !files.references.empty() || files.checker || files.interactor;
  const bool generates = !files.generators.empty() || files.format;
  if (!can_judge && (files.samples.empty() || (generates && !description.is_package))) {
    throw usage_error(
        "there is no reference to compare with. Name one with --brute FILE, put brute.cpp or "
        "brute.py beside the solution, or name the problem with --problem.");
  }
}

// The tuned solver plays the solution, and its naive twin the reference.
void compare_twins(Workbench& bench, const SearchOptions& options) {
  Problem& problem = bench.problem;
  bench.solution = problem.reference;
  if (problem.naive_reference) problem.reference = std::exchange(problem.naive_reference, {});
  bench.result.solution = bench.solution.name;
  if (const std::optional<Failure> failure =
          search(problem, bench.solution, options, bench.result)) {
    throw Error(kExitFault, Culprit::refute,
                fmt::format("refute's two solvers disagree on case {}. That is a bug in refute.",
                            *failure->case_number),
                failure->input);
  }
}

}  // namespace

void run_command(Workbench& bench) {
  bench.expect_operands(0, 1);
  const std::vector<std::string>& operands = bench.arguments.operands;
  bench.describe(operands.empty() ? "" : operands.front(), {});
  check_roles(bench.description);
  if (operands.empty() && bench.description.built_in != nullptr &&
      !bench.arguments.problem.brute.empty()) {
    throw usage_error("name a solution: without one, a built-in problem uses its own two solvers");
  }
  bench.compile();

  SearchOptions options = bench.arguments.search;
  options.progress = bench.progress();
  if (!operands.empty()) {
    if (const std::optional<Failure> failure = stress(bench, options, true)) {
      conclude(bench.problem, bench.solution, *failure, bench.conclusion_options(), bench.result);
    }
  } else if (bench.description.built_in != nullptr) {
    compare_twins(bench, options);
  } else {
    stress_submissions(bench);
  }
  throw_if_interrupted();
}

}  // namespace refute
