// With a wrong layout, a count keeps the value that the samples have, and the search stays tiny.
#include <algorithm>

#include "gen/infer/draft/rival_layouts.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

// Each may cost some dozens of questions.
constexpr std::size_t kMostRivalsAsked = 40;

// Layouts give a number different names, so it is known by where it first stands in the examples.
using FirstPlace = const char*;

class NumberTest {
 public:
  NumberTest(std::span<const std::string> examples, Prober& prober)
      : first_word_(SplitText(examples.front()).lines()[0][0].text.data()), prober_(prober) {}

  // The count of tests has no cells.
  FirstPlace place_of(const Domain& domain) const {
    return domain.cells.empty() ? first_word_ : domain.cells.front().data();
  }

  // Null unless the number may be a count.
  const Domain* number_at(Draft& draft, FirstPlace place) const {
    for (const Domain* domain : draft.domains()) {
      if (may_count(*domain) && place_of(*domain) == place) return domain;
    }
    return nullptr;
  }

  bool is_count(Draft& draft, FirstPlace place) const {
    const Domain* domain = number_at(draft, place);
    return domain != nullptr && domain->is_size;
  }

  // Whether a valid input of this layout has a number there that no example has. The other numbers
  // stay as they are, or `n` would seem free where it only has to equal `m+1`.
  bool can_change(Draft& draft, FirstPlace place) {
    const Domain* domain = number_at(draft, place);
    if (domain == nullptr) return false;
    const Draft varied = with_varied_numbers(draft, 0);
    const auto allows = [&](std::int64_t number, int sign) {
      return number > 0 && ask_number(varied, prober_, *domain, number, sign) == Answer::accepted;
    };
    return allows(domain->range.high + 1, 1) || allows(domain->range.low - 1, -1) ||
           (domain->is_size && can_resize_by_edit(varied, prober_, *domain));
  }

 private:
  FirstPlace first_word_;
  Prober& prober_;
};

std::vector<Draft> rival_drafts(std::span<const std::string> examples) {
  std::vector<Draft> drafts;
  for (const InferredFormat& rival : learn_rivals(examples)) {
    drafts.push_back(rival.draft);
    std::ranges::move(with_equal_numbers_swapped(rival), std::back_inserter(drafts));
  }
  return drafts;
}

}  // namespace

void free_stuck_numbers(Draft& draft, std::span<const std::string> examples, Prober& prober) {
  if (!may_fit_by_chance(examples)) return;
  NumberTest test(examples, prober);
  std::vector<FirstPlace> stuck;
  for (const Domain* domain : draft.domains()) {
    if (may_count(*domain) && !test.can_change(draft, test.place_of(*domain)))
      stuck.push_back(test.place_of(*domain));
  }
  if (stuck.empty()) return;
  const auto fits_valid_inputs = [&](const Draft& candidate) {
    return fits_all(layout_of(candidate), prober.valid_inputs());
  };
  std::vector<Draft> rivals = rival_drafts(examples);
  std::size_t asked = 0;
  for (Draft& rival : rivals) {
    // A number that counts nothing in either layout is stuck for another reason.
    const auto may_differ = [&](FirstPlace place) {
      return test.is_count(rival, place) || test.is_count(draft, place);
    };
    if (std::ranges::none_of(stuck, may_differ) || !fits_valid_inputs(rival)) continue;
    if (++asked > kMostRivalsAsked) break;
    std::erase_if(stuck, [&](FirstPlace place) {
      return may_differ(place) && test.can_change(rival, place);
    });
  }
  // Only a valid input disproves a layout, because an unknown rule may have caused the rejections.
  if (fits_valid_inputs(draft)) return;
  if (const auto rival = std::ranges::find_if(rivals, fits_valid_inputs); rival != rivals.end())
    draft = std::move(*rival);
}

}  // namespace refute::inference
