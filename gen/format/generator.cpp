// Writes an input step by step. Where a rule fails all the same, the innermost round is drawn
// again, then the one around it, and at last the whole input.
#include "gen/format/generator.h"

#include <fmt/core.h>

#include "gen/format/drawer.h"
#include "gen/text.h"

namespace refute::format {
namespace {

constexpr int kRoundTries = 12;
constexpr int kInputTries = 40;
// In steps: what may be thrown away, beyond a multiple of what is kept.
constexpr std::size_t kPatience = 20'000;
constexpr std::size_t kWasteFactor = 20;

class Writer {
 public:
  Writer(const Model& model, Random& random, Size size)
      : model_(model), ledger_(model), drawer_(model, ledger_, random, size) {}

  bool write_all() { return write(model_.steps, false); }

  std::string text;
  std::size_t steps_taken = 0;
  const Origin* obstacle = nullptr;

 private:
  // Running out of patience is the fault of the rule that used it up.
  bool is_hopeless() const {
    return text.size() > kMaxInputBytes || empty_rounds_ > kMaxEmptyRounds ||
           wasted_ > kPatience + kWasteFactor * std::min(text.size(), steps_taken - wasted_);
  }

  bool fail(const Origin& rule) {
    obstacle = &rule;
    return false;
  }

  void add_word(std::string_view word) {
    if (!word.empty() && !text.empty() && text.back() != '\n') text += ' ';
    text += word;
    words_ += word.empty() ? 0 : 1;
  }

  bool write(const Steps& steps, bool afresh) {
    return std::all_of(steps.begin(), steps.end(),
                       [&](const Step& step) { return write(step, afresh); });
  }

  bool write(const Step& step, bool afresh) {
    ++steps_taken;
    switch (step.action) {
      case Action::value: {
        const std::optional<std::string> word = drawer_.draw(step.id, afresh);
        if (!word) return fail(model_.variables[step.id].obstacle());
        ledger_.record(step.id, *word);
        add_word(*word);
        steps_taken += word->size() / 8;
        return text.size() < kMaxInputBytes || fail(step.origin);
      }
      case Action::fixed:
        add_word(step.origin.text);
        return true;
      case Action::line_end:
        text += '\n';
        return true;
      case Action::loop:
        return write_loop(step);
      case Action::choice:
        return write(step.bodies[drawer_.choose(step, afresh)], afresh);
      case Action::condition:
        return step.condition.holds(ledger_.values) || fail(step.origin);
      default:
        return ledger_.allowed(step.id).contains(std::exchange(ledger_.totals[step.id], 0)) ||
               fail(step.origin);
    }
  }

  bool write_loop(const Step& step) {
    const Loop& loop = step.loop;
    const std::optional<std::int64_t> rounds = drawer_.start_loop(step);
    if (!rounds) return fail(step.origin);
    steps_taken += *rounds;
    ledger_.start_loop(step);
    FirstRounds<std::string> records;
    bool written = true;
    for (std::int64_t round = 1; round <= *rounds && written; ++round) {
      written = write_round(step, round, records);
    }
    drawer_.end_loop();
    if (!written) return false;
    if (loop.ending == Ending::sentinel) {
      add_word(loop.sentinel);
      text += '\n';
    }
    const Variable* gappy = ledger_.incomplete_permutation(step, *rounds);
    return gappy == nullptr || fail(gappy->origin);
  }

  // Whether a reader would take the text from `start` on for one more, new round.
  bool is_sound(const Loop& loop, std::size_t start, FirstRounds<std::string>& records) const {
    std::string_view round = std::string_view(text).substr(start);
    if (loop.distinct &&
        !records.is_new(with_single_spaces(round), ledger_.values[loop.position])) {
      return false;
    }
    if (loop.ending == Ending::count) return true;
    round.remove_prefix(std::min(round.find_first_not_of('\n'), round.size()));
    return !round.empty() && (loop.ending != Ending::sentinel ||
                              with_single_spaces(take_line(round)) != loop.sentinel);
  }

  bool write_round(const Step& step, std::int64_t round, FirstRounds<std::string>& records) {
    const std::size_t start = text.size();
    const std::vector<Wide> totals = ledger_.totals;
    for (int i = 0; i < kRoundTries; ++i) {
      const std::size_t kept = steps_taken - wasted_;
      const std::size_t words = words_;
      ledger_.values[step.loop.position] = round;
      if (write(step.bodies[0], i > 0) &&
          (is_sound(step.loop, start, records) || fail(step.origin))) {
        if (words == words_) ++empty_rounds_;
        return (empty_rounds_ <= kMaxEmptyRounds && text.size() <= kMaxInputBytes) ||
               fail(step.origin);
      }
      wasted_ = steps_taken - kept;
      if (is_hopeless()) break;
      text.resize(start);
      words_ = words;
      ledger_.totals = totals;
    }
    return false;
  }

  const Model& model_;
  Ledger ledger_;
  Drawer drawer_;
  std::size_t words_ = 0;
  std::size_t wasted_ = 0;
  std::size_t empty_rounds_ = 0;
};

}  // namespace

Generated generate_input(const Model& model, Random& random, Size size) {
  std::string obstacle;
  std::size_t steps = 0;
  const std::size_t allowance = kPatience + 4 * std::min<std::size_t>(size.cap, kMaxInputBytes);
  for (int i = 0; i < kInputTries && steps < allowance; ++i) {
    Writer writer(model, random, size);
    if (writer.write_all() && writer.text.size() <= kMaxInputBytes) return {std::move(writer.text)};
    if (writer.text.size() >= kMaxInputBytes) return {{}, "the limit of 64 MiB on an input"};
    steps += writer.steps_taken;
    obstacle =
        fmt::format("{} on line {}", cite(writer.obstacle->text), writer.obstacle->place.line);
    // A rule may want more than the cap allows, as two marks do on a grid of one cell.
    if (i % 8 == 7) size.cap = std::min<std::uint64_t>(size.cap, kMaxInputBytes) + 2;
  }
  return {{}, obstacle};
}

}  // namespace refute::format
