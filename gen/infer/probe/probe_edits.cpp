// If a rule that we do not know rejects nearly all generated inputs, a limit seems lower than it
// is. A small edit of a valid input is much more likely to keep that rule, so edits can go on.
#include <algorithm>
#include <set>

#include "gen/infer/probe/limit_edits.h"
#include "gen/infer/probe/loosening.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMostEdits = 2000;
constexpr std::size_t kEditsPerLimit = 200;
constexpr std::size_t kEditsForOneStep = 8;
// A limit is believed after so many refusals in a row. An edit that is not found counts as several.
constexpr std::size_t kRefusalsOfAUsualLimit = 24;
constexpr std::size_t kRefusalsOfAnOddLimit = 72;
constexpr std::size_t kRefusalsOfNoEdit = 8;
// The work for each valid edit grows with the square of this.
constexpr std::size_t kMostDomains = 60;
constexpr int kPasses = 2;

class EditSearch {
 public:
  EditSearch(Draft& draft, Prober& prober, std::size_t edits_per_limit)
      : draft_(draft),
        prober_(prober),
        edits_per_limit_(edits_per_limit),
        edits_left_(draft.domains().size() <= kMostDomains ? kMostEdits : 0) {}

  // False if no valid edit went past the limit.
  bool move_limit(std::size_t piece, Limit limit) {
    std::optional<LimitEdits> edits =
        edits_left_ > 0 ? LimitEdits::of(draft_, piece, limit) : std::nullopt;
    if (!edits) return false;
    Inputs parents = edits->parents_among(prober_.valid_inputs());
    const std::size_t found_before = found_.size();
    std::size_t end = edits->has_usual_limit() ? kRefusalsOfAUsualLimit : kRefusalsOfAnOddLimit;
    for (std::size_t tries = 0;
         tries < std::min(end, edits_per_limit_) && edits && !parents.empty() && edits_left_ > 0;
         --edits_left_) {
      const std::optional<std::string> input = edits->edit(parents, tried_, random_);
      if (input) tried_.insert(*input);
      tries += input ? 1 : kRefusalsOfNoEdit;
      if (!input || !prober_.ask_each({&*input, 1}).front()) continue;
      loosen_to_fit(draft_, found_.emplace_back(*input));
      edits = LimitEdits::of(draft_, piece, limit);
      if (is_end_of_range(limit)) parents.clear();
      parents.push_back(*input);
      end = tries + kRefusalsOfAnOddLimit;
    }
    return found_.size() > found_before;
  }

  bool move_all_limits() {
    bool has_moved = false;
    for (std::size_t piece = 0; piece < draft_.pieces.size(); ++piece) {
      for (const Limit limit : {Limit::letters, Limit::upper, Limit::lower})
        has_moved |= draft_.pieces[piece].domain && move_limit(piece, limit);
    }
    return move_limit(0, Limit::rules) || has_moved;
  }

  const Inputs& found() const { return found_; }

 private:
  Draft& draft_;
  Prober& prober_;
  std::size_t edits_per_limit_;
  std::size_t edits_left_;
  Random random_{1};
  std::set<std::string> tried_;
  Inputs found_;
};

}  // namespace

bool can_resize_by_edit(Draft draft, Prober& prober, const Domain& size) {
  const std::size_t piece = &draft.piece_of(size.key) - draft.pieces.data();
  EditSearch search(draft, prober, kEditsForOneStep);
  return search.move_limit(piece, Limit::upper) || search.move_limit(piece, Limit::lower);
}

Inputs widen_by_edits(Draft& draft, Prober& prober) {
  // The steps after this one need some questions too.
  prober.ensure_questions(kMostEdits + kMostEdits / 2);
  EditSearch search(draft, prober, kEditsPerLimit);
  // One limit may be able to move only after another has.
  for (int pass = 0; pass < kPasses; ++pass) {
    if (!search.move_all_limits()) break;
  }
  return search.found();
}

}  // namespace refute::inference
