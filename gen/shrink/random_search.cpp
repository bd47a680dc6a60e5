#include "gen/shrink/random_search.h"

#include <utility>

#include "gen/shrink/mutations.h"
#include "gen/text.h"

namespace refute::shrinking {
namespace {

constexpr Work kLongestSearch = 30'000'000;  // the most work without finding anything
constexpr Work kTotalBudget = 90'000'000;
constexpr Work kQuickBudget = 100'000;
constexpr Work kRareFailureWork = 10'000'000;
constexpr int kEnoughFreshFailures = 3;
constexpr std::size_t kFewestValuesToClear = 40;

// A tiny input gets a small budget: making it smaller hardly helps, and there is little to try.
Work budget_for(const OutlinedInput& best) {
  constexpr Work kFewestTries = 600;
  constexpr Work kMostTries = 12'000;
  const Work values = count_tokens(best.input) + best.parts() / 4;
  const Work tries = best.indexed->is_fixed_size()
                         ? kFewestTries
                         : std::clamp(25 * values * values, kFewestTries, kMostTries);
  return std::min(tries * work_of(best.input), kLongestSearch);
}

std::pair<std::size_t, std::size_t> size_of(std::string_view input) {
  return {count_tokens(input), input.size()};
}

Group values_to_clear(const IndexedOutline& indexed, SliceId id) {
  Group tokens = indexed.outline.axes[id.axis].slices[id.slice];
  std::erase_if(tokens, [&](TokenId token) {
    const Slot& slot = indexed.slots[token];
    return !slot.is_free || slot.is_index || slot.value == slot.simplest();
  });
  return tokens;
}

// The first or the last slice, of some axis, that has a value left to clear.
std::optional<SliceId> any_outermost_slice(const IndexedOutline& indexed, Random& random) {
  const std::size_t axis = random.below(indexed.axes.size());
  const std::size_t size = indexed.axes[axis].size;
  const bool from_end = random.chance(0.5);
  for (std::size_t depth = 0; depth < size && indexed.axes[axis].spare > 0; ++depth) {
    const SliceId id{axis, from_end ? size - 1 - depth : depth};
    if (!values_to_clear(indexed, id).empty()) return id;
  }
  return std::nullopt;
}

bool has_slice(const IndexedOutline& indexed, SliceId id) {
  return id.axis < indexed.axes.size() && id.slice < indexed.axes[id.axis].size;
}

}  // namespace

RandomSearch::RandomSearch(const ShrinkTask& task, Trials& trials)
    : task_(task), trials_(trials), random_(task.seed) {}

std::optional<std::string> RandomSearch::first_failure(std::string_view pass, std::size_t attempts,
                                                       const Trials::Candidates& make) {
  auto failure = trials_.first_failure(pass, [&]() -> std::optional<std::string> {
    while (attempts > 0) {
      --attempts;
      if (std::optional<std::string> candidate = make()) return candidate;
      trials_.discard({});
    }
    return std::nullopt;
  });
  return failure ? std::optional(std::move(failure->input)) : std::nullopt;
}

bool RandomSearch::step(OutlinedInput& current, std::string_view pass, std::size_t attempts,
                        const std::function<void(OutlineEdit&)>& change) {
  const bool is_fixed_size = current.indexed->is_fixed_size();
  const std::size_t tokens = count_tokens(current.input);
  std::optional<std::string> failure = first_failure(pass, attempts, [&] {
    OutlineEdit edit(*current.indexed);
    change(edit);
    std::optional<std::string> text = edit.text();
    // A step to an input of the same size is useful only if a cut may follow.
    const bool is_useful =
        text && (is_fixed_size ? is_smaller(*text, current.input)
                               : *text != current.input && count_tokens(*text) <= tokens);
    return is_useful ? text : std::nullopt;
  });
  if (failure) current.replace(std::move(*failure));
  return failure.has_value();
}

// The problem's generator knows which values belong together, and an outline does not.
std::optional<std::string> RandomSearch::fresh_failure(std::size_t most_tokens,
                                                       std::size_t attempts) {
  if (!task_.fresh_input) return std::nullopt;
  return first_failure("fresh input", attempts, [&] {
    // One count may control every token, or be the side of a grid, so small caps are more likely.
    const auto most = random_.between<std::uint64_t>(1, std::max<std::size_t>(most_tokens, 1));
    const Size size{.cap = random_.between<std::uint64_t>(1, most)};
    std::optional<std::string> input = task_.fresh_input(++fresh_inputs_, size);
    if (input && count_tokens(*input) > most_tokens) {
      trials_.discard(*input);
      input.reset();
    }
    return input;
  });
}

// Tries smaller inputs with other values. If they all pass, moves to another failing input.
void RandomSearch::random_walk(OutlinedInput& current) {
  const std::size_t cuts = current.indexed->is_fixed_size() ? 0 : 48;
  const bool is_cut = step(current, "cut and re-roll", cuts, [&](OutlineEdit& edit) {
    const bool is_trade = random_.chance(0.2);
    if (random_.chance(is_trade ? 0.5 : 0.9)) change_values(edit, random_);
    (is_trade ? trade_slices : cut_somewhere)(edit, random_);
  });
  if (is_cut) return run_passes(current, Depth::slices, kQuickBudget, trials_);
  step(current, "re-roll", 16, [&](OutlineEdit& edit) { change_values(edit, random_); });
}

// Another failure may have another cause, with a lower minimum.
void RandomSearch::restart(OutlinedInput& current) {
  const std::size_t tokens = count_tokens(current.input);
  std::optional<std::string> failure = fresh_failure(tokens - 1, 64);
  if (!failure && random_.chance(0.3)) failure = fresh_failure(3 * tokens, 32);
  if (!failure) return;
  ++fresh_failures_;
  OutlinedInput fresh(std::move(*failure), task_.outliners);
  run_passes(fresh, Depth::slices, kQuickBudget, trials_);
  if (count_tokens(fresh.input) <= tokens) current = std::move(fresh);
}

// Clears the first or last slice value by value, and changes other values to keep the failure. If
// the failure needs some quantity to stay above a threshold, each lucky gain makes room for a cut.
void RandomSearch::clear_slice(OutlinedInput& current) {
  constexpr int kMostStalls = 12;
  if (current.indexed->free.size() < kFewestValuesToClear || current.indexed->is_fixed_size())
    return;
  const std::optional<SliceId> slice = any_outermost_slice(*current.indexed, random_);
  if (!slice) return;
  for (int stalls = 0; stalls < kMostStalls && has_slice(*current.indexed, *slice);) {
    const Group left = values_to_clear(*current.indexed, *slice);
    if (left.empty()) return run_passes(current, Depth::slices, kQuickBudget, trials_);
    const auto change_elsewhere = [&](OutlineEdit& edit) {
      change_few_values(edit, random_);
      for (const TokenId token : edit.indexed().outline.axes[slice->axis].slices[slice->slice]) {
        edit.set(token, edit.indexed().slots[token].value);
      }
    };
    const bool has_cleared = step(current, "drain a slice", 12, [&](OutlineEdit& edit) {
      if (random_.chance(0.9)) change_elsewhere(edit);
      const TokenId token = random_.pick(left);
      edit.set(token, edit.indexed().slots[token].simplest());
    });
    stalls = has_cleared ? 0 : stalls + 1;
    if (!has_cleared) step(current, "re-roll", 8, change_elsewhere);
  }
}

bool RandomSearch::find_smaller() {
  OutlinedInput current(trials_.best(), task_.outliners);
  const auto size = size_of(current.input);
  if (size.first == 0) return false;
  // A search that has found smaller inputs so far gets more time.
  const Work budget = budget_for(current) + std::min(work_, kLongestSearch);
  const Work start = work_;
  const auto has_budget = [&] {
    // If few fresh inputs fail, it takes longer to find the other forms of the failure.
    const bool is_rare = task_.fresh_input && fresh_failures_ < kEnoughFreshFailures &&
                         !current.indexed->is_fixed_size();
    return work_ < kTotalBudget && work_ - start < budget + (is_rare ? kRareFailureWork : 0);
  };
  while (has_budget() && size_of(trials_.best()) == size) {
    Strategy& strategy = *std::ranges::min_element(strategies_, {}, &Strategy::weighted_work);
    const Work before = trials_.work();
    trials_.discard(current.input);  // a strategy with nothing to try must lose its turn
    (this->*strategy.run)(current);
    const Work spent = trials_.work() - before;
    work_ += spent;
    if (size_of(trials_.best()) == size) strategy.weighted_work += spent * strategy.weight;
  }
  return size_of(trials_.best()) < size;
}

}  // namespace refute::shrinking
