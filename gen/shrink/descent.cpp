#include "gen/shrink/descent.h"

#include <array>
#include <utility>

#include "gen/shrink/passes.h"

namespace refute::shrinking {
namespace {

struct Pass {
  std::string_view name;
  Moves (*moves)(const Shape&);
  Depth depth = Depth::slices_and_values;
};

constexpr std::array kPasses = {
    Pass{"delete slices", delete_slices, Depth::slices},
    Pass{"trim ends", trim_ends, Depth::slices},
    Pass{"delete short runs", delete_short_runs, Depth::slices},
    Pass{"tidy spaces", tidy_spaces},
    Pass{"clear values", clear_values},
    Pass{"compress values", compress_values},
    Pass{"lower equal values", lower_equal_values},
    Pass{"lower values", lower_values},
    Pass{"shorten words", shorten_words},
    Pass{"lower pairs", lower_pairs},
    Pass{"shift between pairs", shift_between_pairs},
    Pass{"sort", sort_slices},
    Pass{"rename values", rename_values},
};

// Passes take turns, so that none starves the rest. Turns start short and double each round.
constexpr std::size_t kFirstTurn = 32;

// Where a pass is on its lap of the moves.
struct Place {
  const Pass* pass = nullptr;
  std::size_t next = 0;
  std::size_t misses = 0;  // since the input last changed
  bool is_done = false;
};

class Descent {
 public:
  Descent(Specimen& specimen, Trials& trials) : specimen_(specimen), trials_(trials) {}

  void run(Depth depth, Work patience) {
    for (const Pass& pass : kPasses) {
      if (pass.depth <= depth) places_.push_back({&pass});
    }
    for (std::size_t turn = kFirstTurn; !std::ranges::all_of(places_, &Place::is_done);) {
      const std::size_t bulk = specimen_.bulk();
      for (Place& place : places_) take_turn(place, turn);
      if (2 * turn * work_of(specimen_.input) <= patience) {
        turn *= 2;
      } else if (specimen_.bulk() >= bulk) {
        return;
      }
    }
  }

 private:
  // A turn is so many candidates, and starts again whenever tokens go.
  void take_turn(Place& place, std::size_t turn) {
    for (std::size_t left = turn; left > 0 && !place.is_done;) {
      std::optional<std::string> smaller = find_smaller(place, left);
      if (!smaller) return;
      const std::size_t bulk = specimen_.bulk();
      specimen_.become(std::move(*smaller));
      if (specimen_.bulk() < bulk) left = turn;
      // A lap that had ended begins again with its best moves.
      for (Place& other : places_) other = {other.pass, other.is_done ? 0 : other.next};
    }
  }

  std::optional<std::string> find_smaller(Place& place, std::size_t& left) {
    const Moves moves = place.pass->moves(*specimen_.shape);
    if (place.next >= moves.count) place.next = 0;
    std::vector<std::size_t> numbers;
    const auto next = [&]() -> std::optional<std::string> {
      while (left > 0 && place.misses < moves.count) {
        const std::size_t number = std::exchange(place.next, (place.next + 1) % moves.count);
        ++place.misses;
        const std::optional<Draft> draft = moves.make(number);
        if (!draft) continue;
        --left;
        std::optional<std::string> text = draft->text();
        if (text && is_smaller(*text, specimen_.input)) {
          numbers.push_back(number);
          return text;
        }
        trials_.discard(specimen_.input);
      }
      return std::nullopt;
    };
    std::optional<Trials::Failure> failure = trials_.first_failure(place.pass->name, next);
    if (!failure) {
      place.is_done = place.misses >= moves.count;
      return std::nullopt;
    }
    left += numbers.size() - failure->number - 1;
    place.next = numbers[failure->number];
    return std::move(failure->input);
  }

  Specimen& specimen_;
  Trials& trials_;
  std::vector<Place> places_;
};

}  // namespace

Specimen::Specimen(std::string failing, std::span<const Outliner> candidates)
    : outliners(candidates) {
  become(std::move(failing));
}

void Specimen::become(std::string failing) {
  input = std::move(failing);
  shape.reset();  // a large input's outline takes many times its bytes
  std::optional<Outline> outline;
  for (fitted = 0; fitted < outliners.size(); ++fitted) {
    outline = outliners[fitted](input);
    if (outline) break;
  }
  shape = std::make_unique<const Shape>(std::move(outline).value_or(Outline{}));
}

void descend(Specimen& specimen, Depth depth, Work patience, Trials& trials) {
  Descent(specimen, trials).run(depth, patience);
}

}  // namespace refute::shrinking
