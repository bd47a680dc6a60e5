// If a rule that we do not know rejects nearly all generated inputs, a limit seems lower than it
// is. A small edit of a valid input is much more likely to keep that rule, so edits can go on.
#include <algorithm>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/probe/loosening.h"
#include "gen/infer/probe/prober.h"
#include "gen/mutate/mutate.h"

namespace refute::inference {
namespace {

using format::narrow;
using format::Wide;

constexpr std::size_t kEditQuestions = 1500;
constexpr std::size_t kQuestionsPerLimit = 200;
constexpr std::size_t kQuestionsForOneStep = 8;
// A limit is believed after so many refusals in a row. An edit that is not found counts as several.
constexpr std::size_t kRefusalsOfAUsualLimit = 24;
constexpr std::size_t kRefusalsOfAnOddLimit = 72;
constexpr std::size_t kRefusalsOfNoEdit = 8;
constexpr int kPasses = 2;
constexpr int kEditsPerQuestion = 100;
constexpr std::size_t kLargestEdited = 2 << 10;  // bytes
constexpr std::size_t kMostEditedTokens = 600;

enum class Limit { upper, lower, letters, rules };

// One limit of a draft, with the formats that tell whether an edit goes past it.
struct Target {
  Format outliner;  // Its ranges reach a little past the limit, so edits draw their values there.
  Format without_limits;
  Format limit_alone;
  Format other_limits;
  std::optional<Domain> domain;  // none for the rules
  Limit limit;
};

Draft with_domain(Draft draft, std::size_t piece, const Domain& domain) {
  draft.pieces[piece].domain = domain;
  return draft;
}

Draft without_rules(Draft draft) {
  for (Piece& piece : draft.pieces) piece.rules.clear();
  return draft;
}

Domain stretched(Domain domain, const Domain& widest, Limit limit) {
  if (domain.type == format::Type::set) return limit == Limit::letters ? widest : domain;
  const auto [low, high] = domain.range;
  const Wide step = 2 * std::max({Wide{high}, -Wide{low}, Wide{4}});
  if (limit == Limit::letters) domain.letters = widest.letters;
  if (limit == Limit::lower)
    domain.range.low = narrow(std::max<Wide>(low - step, widest.range.low));
  if (limit == Limit::upper) {
    domain.range.high = narrow(std::min<Wide>(high + step, widest.range.high));
    domain.limit = widest.limit;
  }
  return domain;
}

// Nothing if the limit cannot move.
std::optional<Target> target_of(const Draft& draft, std::size_t piece, Limit limit) {
  const Draft open = without_limits(draft);
  Draft outliner = without_rules(draft);
  Draft alone = draft;
  Draft others = outliner;
  if (limit != Limit::rules) {
    const Domain& domain = *draft.pieces[piece].domain;
    const Domain wider = stretched(domain, *open.pieces[piece].domain, limit);
    outliner = with_domain(outliner, piece, wider);
    alone = with_domain(open, piece, domain);
    others = with_domain(draft, piece, wider);
  }
  if (outliner.text() == (limit == Limit::rules ? draft : without_rules(draft)).text())
    return std::nullopt;
  std::vector<Format> formats;
  for (const Draft& one : {outliner, open, alone, others}) {
    // With a wider range, a rule such as `permutation` may be impossible.
    const std::optional<Format> format = one.parse();
    if (!format && formats.size() < 3) return std::nullopt;
    formats.push_back(format ? *format : formats.front());
  }
  return Target{formats[0],
                formats[1],
                formats[2],
                formats[3],
                limit == Limit::rules ? std::nullopt : draft.pieces[piece].domain,
                limit};
}

// Statements have limits such as 1, 200 and 1e9, but seldom 7 or 437122297.
bool is_usual(const Target& target) {
  if (target.limit > Limit::lower) return target.limit == Limit::letters;
  const bool is_upper = target.limit == Limit::upper;
  const std::int64_t end = is_upper ? target.domain->range.high : target.domain->range.low;
  return is_upper ? !target.domain->limit.empty() || (end >= 10 && is_round(end))
                  : end <= 1 && is_round(-Wide{end});
}

// Whether this size gives the number of its slices.
bool is_counted_by(const Domain& size, const Axis& axis, const Outline& outline) {
  if (axis.counts.empty() && (axis.slices.empty() || axis.slices.front().empty())) return false;
  const Token& token =
      outline.tokens[axis.counts.empty() ? axis.slices.front().front() : axis.counts.front()];
  return size.name.empty() ? axis.counts.empty() : outline.fields[token.field].name == size.name;
}

// Without this, an input with many fields or words would seldom change in the right place.
void aim(MutationContext& context, const Domain& domain, Limit limit, Random& random) {
  const Outline& outline = context.outline;
  if (domain.type == format::Type::set) return;
  if (!domain.is_size || limit == Limit::letters) {
    std::erase_if(context.fields, [&](const std::vector<TokenId>& field) {
      return outline.fields[outline.tokens[field.front()].field].name != domain.name;
    });
    return;
  }
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < outline.axes.size(); ++axis) {
    if (!is_counted_by(domain, outline.axes[axis], outline)) continue;
    axes.push_back(axis);
    // A connected graph gets a vertex only together with an edge.
    if (outline.axes[axis].kind == AxisKind::vertices) axes.push_back(*outline.axes[axis].partner);
  }
  if (axes.empty()) return;
  const auto size_of = [&](std::size_t axis) { return outline.axes[axis].slices.size(); };
  context.axis = random.chance(0.5)      ? random.pick(axes)
                 : limit == Limit::upper ? std::ranges::max(axes, {}, size_of)
                                         : std::ranges::min(axes, {}, size_of);
}

class EditSearch {
 public:
  EditSearch(Draft& draft, Prober& prober) : draft_(draft), prober_(prober) {}

  Inputs run() {
    // One limit may be able to move only after another has.
    for (int pass = 0; pass < kPasses; ++pass) {
      const std::size_t found_before = found_.size();
      for (std::size_t piece = 0; piece < draft_.pieces.size(); ++piece) {
        if (!draft_.pieces[piece].domain) continue;
        for (const Limit limit : {Limit::letters, Limit::upper, Limit::lower}) push(piece, limit);
      }
      push(0, Limit::rules);
      if (found_.size() == found_before) break;
    }
    return found_;
  }

  bool can_resize(std::size_t piece) {
    most_questions_ = kQuestionsForOneStep;
    for (const Limit limit : {Limit::upper, Limit::lower}) {
      if (found_.empty()) push(piece, limit);
    }
    return !found_.empty();
  }

 private:
  // A size must grow by small steps, so its edits start from the inputs that are at its limit.
  Inputs parents_for(std::size_t piece, Limit limit) const {
    Inputs parents = prober_.valid_inputs();
    std::erase_if(parents, [](const std::string& input) { return input.size() > kLargestEdited; });
    if (limit > Limit::lower || !draft_.pieces[piece].domain->is_size) return parents;
    Domain inside = *draft_.pieces[piece].domain;
    limit == Limit::upper ? --inside.range.high : ++inside.range.low;
    if (const auto format = with_domain(without_limits(draft_), piece, inside).parse();
        format && inside.limit.empty())
      std::erase_if(parents, [&](const std::string& input) { return !format->check(input); });
    return parents;
  }

  // Most valid inputs are tiny, and there a value that follows a size has no room.
  const std::string& pick_parent(const Inputs& parents) {
    constexpr int kMostDraws = 16;
    const std::string* longest = &random_.pick(parents);
    for (int draws = random_.chance(0.5) ? 1 : kMostDraws; draws > 1; --draws) {
      const std::string& other = random_.pick(parents);
      if (other.size() > longest->size()) longest = &other;
    }
    return *longest;
  }

  // An edit that keeps the draft's other limits is best, but some of those may be false too.
  std::optional<std::string> edit_past(const Target& target, const Inputs& parents) {
    const Outliner outliner = [&](std::string_view input) {
      return target.outliner.outline(input);
    };
    const bool keeps_other_limits = random_.chance(0.7);
    std::optional<std::string> second_best;
    constexpr int kEditsPerParent = 20;
    for (int edits = 0; edits < kEditsPerQuestion; edits += kEditsPerParent) {
      const std::optional<Outline> parent = outliner(pick_parent(parents));
      if (!parent) continue;
      MutationContext context(*parent, no_constants_);
      context.most_tokens = kMostEditedTokens;
      // Now and then, several fields must move together.
      if (target.domain && random_.chance(0.8)) aim(context, *target.domain, target.limit, random_);
      for (int i = 0; i < kEditsPerParent; ++i) {
        std::string input = mutate(context, outliner, random_);
        if (input.size() > kLargestEdited || !target.limit_alone.check(input) ||
            target.without_limits.check(input) || asked_.contains(input))
          continue;
        if (!keeps_other_limits || !target.other_limits.check(input)) return input;
        second_best = std::move(input);
      }
    }
    return second_best;
  }

  void push(std::size_t piece, Limit limit) {
    std::optional<Target> target = target_of(draft_, piece, limit);
    Inputs parents = target ? parents_for(piece, limit) : Inputs();
    std::size_t give_up_at =
        target && is_usual(*target) ? kRefusalsOfAUsualLimit : kRefusalsOfAnOddLimit;
    for (std::size_t question = 0; question < std::min(give_up_at, most_questions_) && target &&
                                   !parents.empty() && asked_.size() < kEditQuestions;
         ++question) {
      const std::optional<std::string> input = edit_past(*target, parents);
      if (!input) {
        question += kRefusalsOfNoEdit - 1;
        continue;
      }
      asked_.insert(*input);
      if (!prober_.ask_each({&*input, 1}).front()) continue;
      loosen_to_fit(draft_, *input);
      found_.push_back(*input);
      target = target_of(draft_, piece, limit);
      if (limit <= Limit::lower) parents.clear();
      parents.push_back(*input);
      give_up_at = question + kRefusalsOfAnOddLimit;
    }
  }

  Draft& draft_;
  Prober& prober_;
  std::size_t most_questions_ = kQuestionsPerLimit;
  Random random_{1};
  const Dictionary no_constants_;
  std::set<std::string> asked_;
  Inputs found_;
};

}  // namespace

bool can_resize_by_edit(Draft draft, Prober& prober, const Domain& size) {
  const std::size_t piece = &draft.piece_of(size.key) - draft.pieces.data();
  return EditSearch(draft, prober).can_resize(piece);
}

Inputs widen_by_edits(Draft& draft, Prober& prober) {
  prober.ensure_questions(2 * kEditQuestions);
  return EditSearch(draft, prober).run();
}

}  // namespace refute::inference
