#include "gen/infer/probe/limit_edits.h"

#include <algorithm>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/probe/loosening.h"

namespace refute::inference {
namespace {

using format::narrow;
using format::Type;
using format::Wide;

constexpr std::int64_t kLargestEdited = 2 << 10;  // in bytes, and for each size
constexpr std::size_t kMostEditedTokens = 600;
constexpr int kParentsPerEdit = 5;
constexpr int kTriesPerParent = 20;

Draft with_domain(Draft draft, std::size_t piece, const Domain& domain) {
  draft.pieces[piece].domain = domain;
  return draft;
}

Domain stretch(Domain domain, const Domain& widest, Limit limit) {
  if (domain.type == Type::set) return limit == Limit::letters ? widest : domain;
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

// Whether this size gives the number of the slices.
bool is_counted_by(const Domain& size, const Axis& axis, const Outline& outline) {
  if (axis.counts.empty() && (axis.slices.empty() || axis.slices.front().empty())) return false;
  const Token& token =
      outline.tokens[axis.counts.empty() ? axis.slices.front().front() : axis.counts.front()];
  return size.name.empty() ? axis.counts.empty() : outline.fields[token.field].name == size.name;
}

// Most valid inputs are tiny, and there a value that follows a size has no room.
const std::string& pick_parent(std::span<const std::string> parents, Random& random) {
  constexpr int kMostDraws = 16;
  const std::string* longest = &random.pick(parents);
  for (int draws = random.chance(0.5) ? 1 : kMostDraws; draws > 1; --draws) {
    const std::string& other = random.pick(parents);
    if (other.size() > longest->size()) longest = &other;
  }
  return *longest;
}

}  // namespace

std::optional<LimitEdits> LimitEdits::of(const Draft& draft, std::size_t piece, Limit limit) {
  const Draft open = without_limits(draft);
  const std::optional<Domain> domain =
      limit == Limit::rules ? std::nullopt : draft.pieces[piece].domain;
  const Draft others =
      domain ? with_domain(draft, piece, stretch(*domain, *open.pieces[piece].domain, limit))
             : without_rules(draft);
  if (others.text() == draft.text()) return std::nullopt;
  const std::optional<Format> no_limits = open.parse();
  const std::optional<Format> stretched = without_rules(others).parse();
  const std::optional<Format> alone = (domain ? with_domain(open, piece, *domain) : draft).parse();
  if (!no_limits || !stretched || !alone) return std::nullopt;
  LimitEdits edits(limit, *no_limits, *stretched, *alone);
  edits.domain_ = domain;
  edits.others_ = others.parse();
  if (is_end_of_range(limit) && domain->is_size && domain->limit.empty()) {
    Domain inside = *domain;
    limit == Limit::upper ? --inside.range.high : ++inside.range.low;
    edits.inside_ = with_domain(open, piece, inside).parse();
  }
  return edits;
}

bool LimitEdits::has_usual_limit() const {
  if (!is_end_of_range(limit_)) return limit_ == Limit::letters;
  const auto [low, high] = domain_->range;
  if (limit_ == Limit::lower) return low <= 1 && is_round(-Wide{low});
  return !domain_->limit.empty() || (high >= 10 && is_round(high));
}

// A short input can have a million vertices, and small steps get nowhere from there.
bool LimitEdits::is_editable(const std::string& input) const {
  if (std::ssize(input) > kLargestEdited) return false;
  const std::optional<FieldRanges> ranges = open_.measure(input);
  return ranges && std::ranges::none_of(*ranges, [](const ObservedRange& range) {
           return range.is_size && range.most > kLargestEdited;
         });
}

// A size must change by small steps, so its edits start from the inputs that are at its limit.
std::vector<std::string> LimitEdits::parents_among(std::span<const std::string> valid) const {
  std::vector<std::string> parents;
  for (const std::string& input : valid) {
    if (is_editable(input) && (!inside_ || inside_->check(input))) parents.push_back(input);
  }
  return parents;
}

// Without this, an input with many fields or words would seldom change in the right place.
void LimitEdits::focus(MutationContext& context, Random& random) const {
  const Outline& outline = context.outline;
  if (!domain_ || domain_->type == Type::set) return;
  if (!domain_->is_size || limit_ == Limit::letters) {
    std::erase_if(context.fields, [&](const std::vector<TokenId>& field) {
      return outline.fields[outline.tokens[field.front()].field].name != domain_->name;
    });
    return;
  }
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < outline.axes.size(); ++axis) {
    if (!is_counted_by(*domain_, outline.axes[axis], outline)) continue;
    axes.push_back(axis);
    // A connected graph gets a vertex only together with an edge.
    if (outline.axes[axis].kind == AxisKind::vertices) axes.push_back(*outline.axes[axis].partner);
  }
  if (axes.empty()) return;
  const auto size_of = [&](std::size_t axis) { return outline.axes[axis].slices.size(); };
  context.axis = random.chance(0.5)       ? random.pick(axes)
                 : limit_ == Limit::upper ? std::ranges::max(axes, {}, size_of)
                                          : std::ranges::min(axes, {}, size_of);
}

std::optional<std::string> LimitEdits::edit(std::span<const std::string> parents,
                                            const std::set<std::string>& tried,
                                            Random& random) const {
  const Outliner outliner = [&](std::string_view input) {
    return stretched_.outline_within(input, kLargestEdited);
  };
  const Dictionary no_constants;
  // An edit that keeps the draft's other limits is best, but some of those may be false too.
  const bool keeps_others = others_ && random.chance(0.7);
  std::optional<std::string> second_best;
  for (int parent = 0; parent < kParentsPerEdit; ++parent) {
    const std::optional<Outline> outline = outliner(pick_parent(parents, random));
    if (!outline) continue;
    MutationContext context(*outline, no_constants);
    context.most_tokens = kMostEditedTokens;
    // Now and then, several fields must move together.
    if (random.chance(0.8)) focus(context, random);
    for (int tries = 0; tries < kTriesPerParent; ++tries) {
      std::string input = mutate(context, outliner, random);
      if (!alone_.check(input) || !is_editable(input) || tried.contains(input)) continue;
      if (!keeps_others || !others_->check(input)) return input;
      second_best = std::move(input);
    }
  }
  return second_best;
}

}  // namespace refute::inference
