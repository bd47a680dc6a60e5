#include "gen/shrink/schedule.h"

#include <array>
#include <utility>

#include "gen/shrink/passes.h"

namespace refute::shrinking {
namespace {

struct Pass {
  std::string_view name;
  Moves (*moves)(const IndexedOutline&);
  Depth depth = Depth::slices_and_values;
};

constexpr std::array kPasses = {
    Pass{"delete slices", delete_slices, Depth::slices},
    Pass{"trim ends", trim_ends, Depth::slices},
    Pass{"delete short runs", delete_short_runs, Depth::slices},
    Pass{"delete bracket pairs", delete_bracket_pairs, Depth::slices},
    Pass{"tidy spaces", tidy_spaces},
    Pass{"clear values", clear_values},
    Pass{"compress values", compress_values},
    Pass{"lower equal values", lower_equal_values},
    Pass{"lower values", lower_values},
    Pass{"lower primes", lower_primes},
    Pass{"lower mirrored cells", lower_mirrored_cells},
    Pass{"shorten words", shorten_words},
    Pass{"shorten equal words", shorten_equal_words},
    Pass{"lower equal words", lower_equal_words},
    Pass{"lower pairs", lower_pairs},
    Pass{"trim with a value", trim_with_value},
    Pass{"shift between pairs", shift_between_pairs},
    Pass{"lower multiples", lower_multiples},
    Pass{"sort", sort_slices},
    Pass{"rename values", rename_values},
};

// Passes take turns, so that no pass uses all the time. Turns start short and double each round.
constexpr std::size_t kFirstTurn = 32;
constexpr std::size_t kPartsPerDeletion = 1000;

// How far a pass is in its cycle through its moves.
struct PassProgress {
  const Pass* pass = nullptr;
  std::size_t next = 0;
  std::size_t misses = 0;  // since the input last changed
  bool is_done = false;
};

class PassScheduler {
 public:
  PassScheduler(OutlinedInput& current, Trials& trials) : current_(current), trials_(trials) {}

  void run(Depth depth, Work budget) {
    for (const Pass& pass : kPasses) {
      if (pass.depth <= depth) passes_.push_back({&pass});
    }
    for (std::size_t turn = kFirstTurn; !std::ranges::all_of(passes_, &PassProgress::is_done);) {
      const std::size_t parts = current_.parts();
      for (PassProgress& progress : passes_) take_turn(progress, turn);
      if (2 * turn * work_of(current_.input) <= budget) {
        turn *= 2;
      } else if (current_.parts() >= parts) {
        return;
      }
    }
  }

 private:
  // A turn has `turn` candidates. It starts again whenever tokens are deleted, unless they are so
  // few among so many that the pass would keep the others waiting for long.
  void take_turn(PassProgress& progress, std::size_t turn) {
    for (std::size_t left = turn; left > 0 && !progress.is_done;) {
      std::optional<std::string> smaller = find_smaller(progress, left);
      if (!smaller) return;
      const std::size_t parts = current_.parts();
      current_.replace(std::move(*smaller));
      if (current_.parts() < parts - parts / kPartsPerDeletion) left = turn;
      // A pass that was done starts again with its best moves.
      for (PassProgress& other : passes_) other = {other.pass, other.is_done ? 0 : other.next};
    }
  }

  std::optional<std::string> find_smaller(PassProgress& progress, std::size_t& left) {
    const Moves moves = progress.pass->moves(*current_.indexed);
    if (progress.next >= moves.count) progress.next = 0;
    std::vector<std::size_t> numbers;
    const auto next = [&]() -> std::optional<std::string> {
      while (left > 0 && progress.misses < moves.count) {
        const std::size_t number = std::exchange(progress.next, (progress.next + 1) % moves.count);
        ++progress.misses;
        const std::optional<OutlineEdit> edit = moves.make(number);
        if (!edit) continue;
        --left;
        std::optional<std::string> text = edit->text();
        if (text && is_smaller(*text, current_.input)) {
          numbers.push_back(number);
          return text;
        }
        trials_.discard(current_.input);
      }
      return std::nullopt;
    };
    std::optional<Trials::Failure> failure = trials_.first_failure(progress.pass->name, next);
    if (!failure) {
      progress.is_done = progress.misses >= moves.count;
      return std::nullopt;
    }
    left += numbers.size() - failure->number - 1;
    progress.next = numbers[failure->number];
    return std::move(failure->input);
  }

  OutlinedInput& current_;
  Trials& trials_;
  std::vector<PassProgress> passes_;
};

}  // namespace

OutlinedInput::OutlinedInput(std::string failing, std::span<const Outliner> candidates)
    : outliners(candidates) {
  replace(std::move(failing));
}

void OutlinedInput::replace(std::string failing) {
  input = std::move(failing);
  indexed.reset();  // a large input's outline takes many times its bytes
  std::optional<Outline> outline;
  for (fitted = 0; fitted < outliners.size(); ++fitted) {
    outline = outliners[fitted](input);
    if (outline) break;
  }
  indexed = std::make_unique<const IndexedOutline>(std::move(outline).value_or(Outline{}));
}

void run_passes(OutlinedInput& current, Depth depth, Work budget, Trials& trials) {
  PassScheduler(current, trials).run(depth, budget);
}

}  // namespace refute::shrinking
