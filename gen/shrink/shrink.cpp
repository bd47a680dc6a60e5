#include "gen/shrink/shrink.h"

#include "gen/shrink/cut.h"
#include "gen/shrink/random_search.h"

namespace refute {
namespace shrinking {
namespace {

constexpr Work kSmallBudget = 100'000;
constexpr Work kLargeBudget = 2'000'000;
// In a larger input, simplifying every value is slow, and any later cut then loses the failure.
constexpr std::size_t kMostBytesToSimplifyEarly = 600;
// An outline takes over 100 bytes for each token.
constexpr std::size_t kMostBytesToOutline = 1 << 20;

void cut_huge_input(const ShrinkTask& task, Trials& trials) {
  for (std::size_t number = 0; task.cut_coarsely && trials.best().size() > kMostBytesToOutline;) {
    const std::optional<std::string> shorter = task.cut_coarsely(trials.best(), number++);
    if (!shorter) return;
    // A cut along a count that controls little is not worth a run.
    if (shorter->size() > trials.best().size() - trials.best().size() / 32) {
      trials.discard(*shorter);
    } else if (trials.trial_of("delete a large piece", *shorter) == Trial::fails &&
               trials.best() == *shorter) {
      number = 0;
    }
  }
}

// Uses each outliner that fits, because one may see what another missed.
void run_passes_on_best(const ShrinkTask& task, Depth depth, Work budget, Trials& trials) {
  std::span<const Outliner> outliners = task.outliners;
  while (!outliners.empty()) {
    OutlinedInput current(trials.best(), outliners);
    const std::size_t parts = current.parts();
    const bool is_first = outliners.size() == task.outliners.size();
    outliners = outliners.subspan(std::min(current.fitted + 1, outliners.size()));
    run_passes(current, Depth::slices, budget, trials);
    if (depth != Depth::slices) run_passes(current, depth, budget, trials);
    if (!is_first && current.parts() < parts && current.input == trials.best()) {
      outliners = task.outliners;
    }
  }
}

bool each_test_passes_alone(const IndexedOutline& indexed, Trials& trials) {
  const std::vector<Axis>& axes = indexed.outline.axes;
  const auto tests = std::ranges::find(axes, AxisKind::tests, &Axis::kind);
  if (tests == axes.end() || tests->slices.size() < 2) return false;
  const auto axis = static_cast<std::size_t>(tests - axes.begin());
  const std::size_t count = tests->slices.size();
  for (std::size_t test = 0; test < count; ++test) {
    OutlineEdit edit(indexed);
    cut(edit, {axis, 0, test}, Repair::drop);
    cut(edit, {axis, test + 1, count - test - 1}, Repair::drop);
    const std::optional<std::string> alone = edit.text();
    if (!alone || trials.trial_of("isolate a test", *alone) != Trial::passes) return false;
  }
  return true;
}

}  // namespace
}  // namespace shrinking

Shrunk shrink(const ShrinkTask& task) {
  using namespace shrinking;
  if (task.starts.empty()) return {};
  Trials trials(task);
  Shrunk shrunk;
  // The tests are checked after each run of the passes, because no time may be left at the end.
  const auto shrink_best = [&](Depth depth, Work budget) {
    run_passes_on_best(task, depth, budget, trials);
    shrunk.needs_earlier_test =
        each_test_passes_alone(*OutlinedInput(trials.best(), task.outliners).indexed, trials);
  };
  try {
    const std::string& first = *std::ranges::min_element(task.starts, is_smaller);
    cut_huge_input(task, trials);
    shrink_best(Depth::slices_and_values, kSmallBudget);
    for (const std::string& start : task.starts) {
      if (start == first) continue;
      OutlinedInput other(start, task.outliners);
      run_passes(other, Depth::slices, kSmallBudget, trials);
    }
    RandomSearch search(task, trials);
    do {
      const bool is_small = trials.best().size() <= kMostBytesToSimplifyEarly;
      shrink_best(is_small ? Depth::slices_and_values : Depth::slices, kSmallBudget);
    } while (search.find_smaller());
    shrink_best(Depth::slices_and_values, kLargeBudget);
    shrunk.complete = true;
  } catch (const Stopped&) {
    shrunk.complete = false;
  }
  shrunk.input = trials.best();
  shrunk.tries = trials.tries();
  return shrunk;
}

}  // namespace refute
