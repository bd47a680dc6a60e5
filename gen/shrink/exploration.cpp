#include "gen/shrink/exploration.h"

#include <utility>

#include "gen/shrink/mutations.h"
#include "gen/text.h"

namespace refute::shrinking {
namespace {

constexpr Work kLongestSearch = 30'000'000;  // with nothing found
constexpr Work kAllWork = 90'000'000;
constexpr Work kQuickDescent = 100'000;
constexpr Work kRareFailureWork = 10'000'000;
constexpr int kEnoughRivals = 3;
constexpr std::size_t kFewestToDrain = 40;

// A person hardly gains from a tiny input made tinier, and there is little left to try.
Work patience_for(const Specimen& best) {
  constexpr Work kFewestTries = 600;
  constexpr Work kMostTries = 12'000;
  const Work values = count_tokens(best.input) + best.bulk() / 4;
  const Work tries = best.shape->is_rigid()
                         ? kFewestTries
                         : std::clamp(25 * values * values, kFewestTries, kMostTries);
  return std::min(tries * work_of(best.input), kLongestSearch);
}

std::pair<std::size_t, std::size_t> size_of(std::string_view input) {
  return {count_tokens(input), input.size()};
}

Group unclear_values(const Shape& shape, SliceId id) {
  Group tokens = shape.outline.axes[id.axis].slices[id.slice];
  std::erase_if(tokens, [&](TokenId token) {
    const Slot& slot = shape.slots[token];
    return !slot.is_free || slot.is_index || slot.value == slot.simplest();
  });
  return tokens;
}

// The first or the last slice, of some axis, that has a value left to clear.
std::optional<SliceId> any_outermost_slice(const Shape& shape, Random& random) {
  const std::size_t axis = random.below(shape.axes.size());
  const std::size_t size = shape.axes[axis].size;
  const bool from_end = random.chance(0.5);
  for (std::size_t depth = 0; depth < size && shape.axes[axis].spare > 0; ++depth) {
    const SliceId id{axis, from_end ? size - 1 - depth : depth};
    if (!unclear_values(shape, id).empty()) return id;
  }
  return std::nullopt;
}

bool has_slice(const Shape& shape, SliceId id) {
  return id.axis < shape.axes.size() && id.slice < shape.axes[id.axis].size;
}

}  // namespace

Exploration::Exploration(const ShrinkTask& task, Trials& trials)
    : task_(task), trials_(trials), random_(task.seed) {}

std::optional<std::string> Exploration::first_failure(std::string_view pass, std::size_t attempts,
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

bool Exploration::step(Specimen& walker, std::string_view pass, std::size_t attempts,
                       const std::function<void(Draft&)>& edit) {
  const bool is_rigid = walker.shape->is_rigid();
  const std::size_t tokens = count_tokens(walker.input);
  std::optional<std::string> failure = first_failure(pass, attempts, [&] {
    Draft draft(*walker.shape);
    edit(draft);
    std::optional<std::string> text = draft.text();
    // A step sideways pays only if a cut may follow.
    const bool is_useful =
        text && (is_rigid ? is_smaller(*text, walker.input)
                          : *text != walker.input && count_tokens(*text) <= tokens);
    return is_useful ? text : std::nullopt;
  });
  if (failure) walker.become(std::move(*failure));
  return failure.has_value();
}

// The problem's generator knows which values go together, which no outline tells.
std::optional<std::string> Exploration::fresh_failure(std::size_t most_tokens,
                                                      std::size_t attempts) {
  if (!task_.fresh_input) return std::nullopt;
  return first_failure("fresh input", attempts, [&] {
    // One count may govern every token, or be the side of a grid, so small caps come most.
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

// Tries other values in smaller inputs that pass, then steps aside to another failing input.
void Exploration::wander(Specimen& walker) {
  const std::size_t cuts = walker.shape->is_rigid() ? 0 : 48;
  const bool is_cut = step(walker, "cut and re-roll", cuts, [&](Draft& draft) {
    const bool is_trade = random_.chance(0.2);
    if (random_.chance(is_trade ? 0.5 : 0.9)) change_values(draft, random_);
    (is_trade ? trade_slices : cut_somewhere)(draft, random_);
  });
  if (is_cut) return descend(walker, Depth::slices, kQuickDescent, trials_);
  step(walker, "re-roll", 16, [&](Draft& draft) { change_values(draft, random_); });
}

// Another failure may have another cause, with a lower minimum.
void Exploration::restart(Specimen& walker) {
  const std::size_t tokens = count_tokens(walker.input);
  std::optional<std::string> failure = fresh_failure(tokens - 1, 64);
  if (!failure && random_.chance(0.3)) failure = fresh_failure(3 * tokens, 32);
  if (!failure) return;
  ++rivals_;
  Specimen rival(std::move(*failure), task_.outliners);
  descend(rival, Depth::slices, kQuickDescent, trials_);
  if (count_tokens(rival.input) <= tokens) walker = std::move(rival);
}

// Clears an outer slice value by value, making up for each elsewhere. Where the failure needs a
// measure to stay over a threshold, every chance gain is thus kept, as room for a cut.
void Exploration::drain(Specimen& walker) {
  constexpr int kMostStalls = 12;
  if (walker.shape->free.size() < kFewestToDrain || walker.shape->is_rigid()) return;
  const std::optional<SliceId> slice = any_outermost_slice(*walker.shape, random_);
  if (!slice) return;
  for (int stalls = 0; stalls < kMostStalls && has_slice(*walker.shape, *slice);) {
    const Group left = unclear_values(*walker.shape, *slice);
    if (left.empty()) return descend(walker, Depth::slices, kQuickDescent, trials_);
    const auto nudge_elsewhere = [&](Draft& draft) {
      nudge_values(draft, random_);
      for (const TokenId token : draft.shape().outline.axes[slice->axis].slices[slice->slice]) {
        draft.set(token, draft.shape().slots[token].value);
      }
    };
    const bool has_cleared = step(walker, "drain a slice", 12, [&](Draft& draft) {
      if (random_.chance(0.9)) nudge_elsewhere(draft);
      const TokenId token = random_.pick(left);
      draft.set(token, draft.shape().slots[token].simplest());
    });
    stalls = has_cleared ? 0 : stalls + 1;
    if (!has_cleared) step(walker, "re-roll", 8, nudge_elsewhere);
  }
}

bool Exploration::find_smaller() {
  Specimen walker(trials_.best(), task_.outliners);
  const auto size = size_of(walker.input);
  if (size.first == 0) return false;
  // A search that has paid so far earns more time.
  const Work patience = patience_for(walker) + std::min(work_, kLongestSearch);
  const Work start = work_;
  const auto has_patience = [&] {
    // Few fresh inputs show a rare failure, so it takes longer to meet its other forms.
    const bool is_rare = task_.fresh_input && rivals_ < kEnoughRivals && !walker.shape->is_rigid();
    return work_ < kAllWork && work_ - start < patience + (is_rare ? kRareFailureWork : 0);
  };
  while (has_patience() && size_of(trials_.best()) == size) {
    Strategy& strategy = *std::ranges::min_element(strategies_, {}, &Strategy::charged);
    const Work before = trials_.work();
    trials_.discard(walker.input);  // so that a strategy with nothing to try gives way
    (this->*strategy.run)(walker);
    const Work spent = trials_.work() - before;
    work_ += spent;
    if (size_of(trials_.best()) == size) strategy.charged += spent * strategy.price;
  }
  return size_of(trials_.best()) < size;
}

}  // namespace refute::shrinking
