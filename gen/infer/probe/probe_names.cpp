// Many inputs list some names, and later lines refer to them. A random word there is never valid.
#include <fmt/format.h>

#include <algorithm>

#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

// Nothing unless the examples agree.
std::optional<Draft> with_word_from(const Domain& list, const Domain& word, Draft draft,
                                    const Prober& prober) {
  Piece& own = draft.piece_of(word.key);
  own.domain->same_as = list.key;
  own.domain->is_size = false;
  // Such a rule would keep the list's own rule from being tested.
  std::erase(own.rules, "distinct letters");
  for (Piece& piece : draft.pieces) {
    std::erase_if(piece.rules, [&](const std::string& rule) {
      return rule.find(word.operand()) != std::string::npos ||
             rule.find(fmt::format("\" in {} ", word.name)) != std::string::npos;
    });
  }
  const auto add_if_kept = [&](const std::string& least) {
    own.rules.push_back(fmt::format("(count {} in {}) >= {}", word.name, list.name, least));
    const bool is_kept = fits_all(draft, prober.examples());
    if (!is_kept) own.rules.pop_back();
    return is_kept;
  };
  if (!add_if_kept("1")) return std::nullopt;
  add_if_kept(fmt::format("(count {0} in {0})", word.name));
  return draft;
}

}  // namespace

void take_names_from_lists(Draft& draft, Prober& prober) {
  constexpr double kClearGain = 0.25;  // in the share of valid inputs
  Draft linked = draft;
  std::vector<const Domain*> lists;
  for (const Domain* word : draft.domains()) {
    if (!word->is_word_of_list()) continue;
    const auto links_to = [&](const Domain* list) {
      std::optional<Draft> changed = with_word_from(*list, *word, linked, prober);
      if (changed) linked = std::move(*changed);
      return changed.has_value();
    };
    if (std::ranges::none_of(lists, links_to)) lists.push_back(word);
  }
  if (linked.text() == draft.text()) return;
  // With no valid input to compare, the rules go in. A later step drops those that are false.
  const double share = prober.valid_share(draft);
  if (share == 0 || prober.valid_share(linked) >= share + kClearGain) draft = std::move(linked);
}

}  // namespace refute::inference
