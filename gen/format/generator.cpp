// Writes an input step by step. If a rule still fails, the innermost round is drawn again, then the
// round around it, and finally the whole input.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "gen/format/format.h"
#include "gen/format/plain_text.h"
#include "gen/format/value_sampler.h"
#include "gen/text.h"

namespace refute::format {
namespace {

constexpr int kRoundTries = 12;
// At the limits, rounds that must differ may use up nearly all that are possible.
constexpr int kRoundTriesAtLimits = 200;
constexpr int kInputTries = 40;
constexpr int kTriesAtFullSize = 12;
// A loop that fails within so few rounds does not fail because it is too long.
constexpr std::int64_t kFewRounds = 20;
// The generator may throw away this many steps, plus a multiple of the steps that it keeps.
constexpr std::size_t kMaxWastedSteps = 20'000;
constexpr std::size_t kWasteFactor = 20;
// In a large input, a value for `distinct (x, y)` is given up only after a long search.
constexpr std::size_t kStepsToFindNoKey = 3000;

// If every pair (x, y) must come, few x have a free y in the last rounds. The number of different x
// is about the square root of the number of rounds.
double tries_for_key(std::int64_t round, std::int64_t rounds) {
  constexpr double kTriesPerFirstValue = 8;
  const double tries = kTriesPerFirstValue * std::sqrt(rounds);
  return static_cast<double>(rounds - round) < tries ? tries : 0;
}

class Writer {
 public:
  Writer(const Model& model, Random& random, Size size, const Bias& bias)
      : model_(model),
        state_(model),
        sampler_(model, state_, random, size, bias),
        most_bytes_(size.most_bytes),
        is_extreme_(size.extreme) {}

  // A reader skips a byte order mark, so fixed text that starts with one cannot come first.
  bool write_all() {
    return write(model_.steps, false) &&
           (without_bom(text).size() == text.size() || fail(model_.steps.front().origin));
  }

  std::string text;
  std::size_t steps_taken = 0;
  const Origin* obstacle = nullptr;
  std::uint64_t largest_size = 0;
  UpperLimits rounds_reached;  // by the count of each loop that found no further round
  bool has_run_out = false;  // The last of those loops needed more different rounds than there are.

 private:
  // When the generator gives up, it blames the rule that failed last.
  bool should_give_up() const {
    return text.size() >= most_bytes_ || empty_rounds_ > kMaxEmptyRounds ||
           wasted_ > kMaxWastedSteps + kWasteFactor * std::min(text.size(), steps_taken - wasted_);
  }

  bool fail(const Origin& rule) {
    lacks_key_ = false;
    obstacle = &rule;
    return false;
  }

  bool fail_to_draw(VariableId id) {
    const Variable& variable = model_.variables[id];
    if (is_extreme_ && !variable.keys.empty()) {
      // The search for an integer ends when it has seen the whole range.
      const Wide width = model_.ranges[id].high - model_.ranges[id].low;
      const bool is_narrow = variable.is_integer() && width >= 0 && width < kStepsToFindNoKey;
      steps_taken += is_narrow ? narrow(width + 1) : kStepsToFindNoKey;
      is_pattern_used_up_ = true;
    }
    fail(variable.obstacle());
    lacks_key_ = !variable.keys.empty();
    return false;
  }

  void add_word(const Step& step, std::string_view word) {
    format::add_word(text, step, word);
    words_ += word.empty() ? 0 : 1;
  }

  bool write(const Steps& steps, bool is_retry) {
    return std::ranges::all_of(steps, [&](const Step& step) { return write(step, is_retry); });
  }

  bool write(const Step& step, bool is_retry) {
    ++steps_taken;
    switch (step.action) {
      case Action::value: {
        const std::optional<std::string> word = sampler_.draw(step.id, is_retry);
        if (!word) return fail_to_draw(step.id);
        state_.record(step.id, *word);
        if (model_.variables[step.id].is_size && state_.values[step.id] > 0)
          largest_size = std::max<std::uint64_t>(
              largest_size, std::min<std::int64_t>(state_.values[step.id], kMaxInputBytes));
        add_word(step, *word);
        steps_taken += word->size() / 8;
        return text.size() < most_bytes_ || fail(step.origin);
      }
      case Action::fixed:
        state_.record_fixed(step);
        add_word(step, step.origin.text);
        return true;
      case Action::line_end:
        text += '\n';
        return true;
      case Action::loop:
        return write_loop(step);
      case Action::choice:
        return write(step.bodies[sampler_.choose(step, is_retry)], is_retry);
      case Action::derive:
        return state_.derive(step.id) || fail(step.origin);
      case Action::condition:
        return step.condition.holds(state_.values) || fail(step.origin);
      default:
        return state_.allowed(step.id).contains(std::exchange(state_.totals[step.id], 0)) ||
               fail(step.origin);
    }
  }

  bool write_loop(const Step& step) {
    const Loop& loop = step.loop;
    const std::optional<std::int64_t> rounds = sampler_.start_loop(step);
    if (sampler_.rounds_that_fit() > kFewRounds)
      note_rounds_reached(loop, sampler_.rounds_that_fit());
    if (!rounds) return fail(step.origin);
    steps_taken += *rounds;
    state_.start_loop(step);
    FirstRounds<std::string> records;
    bool written = true;
    for (std::int64_t round = 1; round <= *rounds && written; ++round) {
      written = write_round(step, round, *rounds, records);
      if (!written && round > kFewRounds) note_rounds_reached(loop, round);
    }
    sampler_.end_loop();
    is_pattern_used_up_ = false;
    if (!written) return false;
    if (loop.ending == Ending::sentinel) {
      add_word(step, loop.sentinel);
      text += '\n';
    }
    const Variable* incomplete = state_.incomplete_permutation(step, *rounds);
    return incomplete == nullptr || fail(incomplete->origin);
  }

  void note_rounds_reached(const Loop& loop, std::int64_t round) {
    has_run_out = loop.distinct || is_pattern_used_up_;
    if (const std::optional<VariableId> count = loop.rounds.low.variable())
      rounds_reached[model_.variables[*count].field_name()] = round;
  }

  // Whether a reader would take the text from `start` on for one more, new round.
  bool is_valid_round(const Loop& loop, std::size_t start,
                      FirstRounds<std::string>& records) const {
    const std::string_view round = std::string_view(text).substr(start);
    if (loop.distinct && !records.is_new(with_single_spaces(round), state_.values[loop.position])) {
      return false;
    }
    return loop.continues_with(round);
  }

  bool write_round(const Step& step, std::int64_t round, std::int64_t rounds,
                   FirstRounds<std::string>& records) {
    const std::size_t start = text.size();
    const std::vector<Wide> totals = state_.totals;
    const std::vector<std::optional<Wide>> tallies = state_.tallies;
    const int tries = is_extreme_ && step.loop.distinct ? kRoundTriesAtLimits : kRoundTries;
    for (int i = 0; i < tries || (lacks_key_ && i < tries_for_key(round, rounds)); ++i) {
      const std::size_t kept = steps_taken - wasted_;
      const std::size_t words = words_;
      state_.values[step.loop.position] = round;
      if (write(step.bodies[0], i > 0 || is_pattern_used_up_) &&
          (is_valid_round(step.loop, start, records) || fail(step.origin))) {
        if (words == words_) ++empty_rounds_;
        return (empty_rounds_ <= kMaxEmptyRounds && text.size() <= most_bytes_) ||
               fail(step.origin);
      }
      wasted_ = steps_taken - kept;
      if (should_give_up()) break;
      text.resize(start);
      words_ = words;
      state_.totals = totals;
      state_.tallies = tallies;
    }
    return false;
  }

  const Model& model_;
  ConstraintState state_;
  ValueSampler sampler_;
  const std::size_t most_bytes_;
  const bool is_extreme_;
  bool is_pattern_used_up_ = false;  // The planned values of this loop lead only to taken keys.
  bool lacks_key_ = false;           // The latest failure was a value of `distinct (x, y)`.
  std::size_t words_ = 0;
  std::size_t wasted_ = 0;
  std::size_t empty_rounds_ = 0;
};

void stay_below(const UpperLimits& rounds_reached, UpperLimits& most) {
  for (const auto& [count, rounds] : rounds_reached) most[count] = rounds - rounds / 8;
}

}  // namespace
}  // namespace refute::format

refute::Generated refute::Format::generate(Random& random, Size size, const Bias& bias) const {
  using namespace format;
  std::string obstacle;
  std::size_t steps = 0;
  size.most_bytes = std::min(size.most_bytes, kMaxInputBytes);
  const std::size_t allowance =
      kMaxWastedSteps + 4 * std::min<std::size_t>(size.cap, kMaxInputBytes);
  const std::uint64_t first_cap = size.cap;
  std::uint64_t largest_size = 0;
  Bias later;
  for (int i = 0; i < kInputTries && steps < allowance; ++i) {
    Writer writer(*model_, random, size, i == 0 ? bias : later);
    if (writer.write_all() && writer.text.size() <= size.most_bytes)
      return {std::move(writer.text)};
    if (writer.text.size() >= size.most_bytes)
      return {{}, fmt::format("the limit of {} MiB on an input", size.most_bytes >> 20)};
    // Running out of rounds can use the whole allowance, and a try with fewer must still follow.
    if (i > 0 || !size.extreme || !writer.has_run_out) steps += writer.steps_taken;
    obstacle =
        fmt::format("{} on line {}", cite(writer.obstacle->text), writer.obstacle->place.line);
    if (i == 0) later = bias;
    // The wishes may be what breaks a rule, so later tries keep only the upper limits.
    if (i == 1) later = {std::move(later.most)};
    if (size.extreme && (writer.has_run_out || i >= kTriesAtFullSize))
      stay_below(writer.rounds_reached, later.most);
    if (size.cap == first_cap) largest_size = std::max(largest_size, writer.largest_size);
    // A rule may need more than the cap allows. For example, two marks do not fit in one cell.
    if (i % 8 == 7) size.cap = std::min<std::uint64_t>(size.cap, kMaxInputBytes) + 2;
  }
  // The rules together may allow no input with the sizes at their own limits.
  size.cap = 2 * largest_size / 3;
  if (size.extreme && size.cap > 0 && size.cap < first_cap) return generate(random, size, later);
  return {{}, obstacle};
}
