#include "gen/shrink/shrink.h"

#include "gen/shrink/cut.h"
#include "gen/shrink/exploration.h"

namespace refute {
namespace shrinking {
namespace {

constexpr Work kShortPatience = 100'000;
constexpr Work kLongPatience = 2'000'000;
// Simplifying every value of a larger input is dear, and leaves a failure that any cut destroys.
constexpr std::size_t kMostBytesToPolishEarly = 600;

// Through each outliner that fits, since one may see what another missed.
void descend_from_best(const ShrinkTask& task, Depth depth, Work patience, Trials& trials) {
  std::span<const Outliner> outliners = task.outliners;
  while (!outliners.empty()) {
    Specimen specimen(trials.best(), outliners);
    const std::size_t bulk = specimen.bulk();
    const bool is_first = outliners.size() == task.outliners.size();
    outliners = outliners.subspan(std::min(specimen.fitted + 1, outliners.size()));
    descend(specimen, Depth::slices, patience, trials);
    if (depth != Depth::slices) descend(specimen, depth, patience, trials);
    if (!is_first && specimen.bulk() < bulk && specimen.input == trials.best()) {
      outliners = task.outliners;
    }
  }
}

bool each_test_passes_alone(const Shape& shape, Trials& trials) {
  const std::vector<Axis>& axes = shape.outline.axes;
  const auto tests = std::ranges::find(axes, AxisKind::tests, &Axis::kind);
  if (tests == axes.end() || tests->slices.size() < 2) return false;
  const auto axis = static_cast<std::size_t>(tests - axes.begin());
  const std::size_t count = tests->slices.size();
  for (std::size_t test = 0; test < count; ++test) {
    Draft draft(shape);
    cut(draft, {axis, 0, test}, Mending::drop);
    cut(draft, {axis, test + 1, count - test - 1}, Mending::drop);
    const std::optional<std::string> alone = draft.text();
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
  // Asked after each descent, because no try may be left at the end.
  const auto settle = [&](Depth depth, Work patience) {
    descend_from_best(task, depth, patience, trials);
    shrunk.needs_earlier_test =
        each_test_passes_alone(*Specimen(trials.best(), task.outliners).shape, trials);
  };
  try {
    const std::string first = trials.best();
    settle(Depth::slices_and_values, kShortPatience);
    for (const std::string& start : task.starts) {
      if (start == first) continue;
      Specimen other(start, task.outliners);
      descend(other, Depth::slices, kShortPatience, trials);
    }
    Exploration exploration(task, trials);
    do {
      const bool is_small = trials.best().size() <= kMostBytesToPolishEarly;
      settle(is_small ? Depth::slices_and_values : Depth::slices, kShortPatience);
    } while (exploration.find_smaller());
    settle(Depth::slices_and_values, kLongPatience);
    shrunk.complete = true;
  } catch (const Stopped&) {
    shrunk.complete = false;
  }
  shrunk.input = trials.best();
  shrunk.tries = trials.tries();
  return shrunk;
}

}  // namespace refute
