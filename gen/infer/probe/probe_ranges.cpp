// Widens the range of each number and length, one at a time.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "gen/format/decimal.h"
#include "gen/infer/probe/limit_search.h"
#include "gen/infer/probe/loosening.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

using format::narrow;
using format::Type;
using format::Wide;

constexpr std::array<std::int64_t, 2> kQuickSizes = {100, 1000};
constexpr std::int64_t kModestSize = 200'000;
constexpr std::int64_t kMaxInt = INT32_MAX;

// A validator that accepts the last landmark is taken to have no limit.
constexpr std::array<std::int64_t, 10> kSizeLandmarks = {
    10, 100, 1000, 5000, 100'000, 200'000, 200'001, 500'000, 1'000'000, 1'000'001};
constexpr std::array<std::int64_t, 10> kValueLandmarks = {-1,
                                                          0,
                                                          1,
                                                          1000,
                                                          kModestValue,
                                                          kModestValue + 1,
                                                          kMaxInt + 2,
                                                          kModestLongValue,
                                                          kModestLongValue + 1,
                                                          INT64_MAX};

bool has_gaps(Draft draft, const Domain& domain) {
  return std::ranges::any_of(draft.piece_of(domain.key).rules, [&](const std::string& rule) {
    return rule == "prime" || rule.starts_with(domain.name + " % ");
  });
}

// Whether some valid input has the value `size + offset` here.
bool reaches(const Draft& draft, Prober& prober, const Domain& domain, const std::string& size,
             std::int64_t offset) {
  Draft equal = draft;
  equal[domain.key].pinned = fmt::format("{}{:+}", size, offset);
  equal.piece_of(domain.key)
      .rules.push_back(fmt::format("{} >= {}", domain.name, write_number(domain.range.low)));
  Draft below = draft;
  below[domain.key].limit = size;
  below[domain.key].limit_offset = offset - 1;
  return prober.ask_any(prober.make_small(equal, 8, &below)) == Answer::accepted;
}

// A tie such as `a in 1..n` may be one too tight, or may have held by chance.
void loosen_tie(const Draft& draft, Prober& prober, Domain& domain) {
  while (!domain.limit.empty() &&
         reaches(draft, prober, domain, domain.limit, domain.limit_offset + 1)) {
    if (++domain.limit_offset > 1) domain.limit.clear();
  }
}

// Gives it a range such as `1..n`, if it can equal even the largest n and never exceeds n.
void tie_to_size(Draft& draft, Prober& prober, Domain& domain) {
  if (domain.type != Type::integer || domain.name.empty() || domain.is_part) return;
  for (const Domain* size : draft.domains()) {
    if (size == &domain) break;
    if (!size->is_raised || size->name.empty() || size->range.high < domain.range.high) continue;
    const std::string name = size->operand();
    // A size inside an earlier list has no single value here.
    Draft tied = draft;
    tied[domain.key].limit = name;
    if (!tied.parse() || reaches(draft, prober, domain, name, 1)) continue;
    const int offset = reaches(draft, prober, domain, name, 0) ? 0 : -1;
    Draft largest = draft;
    largest[size->key].range.low = size->range.high;
    if (ask_number(largest, prober, domain, size->range.high + offset, 1) != Answer::accepted)
      continue;
    for (Piece& piece : draft.pieces) {
      std::erase(piece.rules, name + " >= " + domain.name);
      if (offset < 0) std::erase(piece.rules, name + " > " + domain.name);
    }
    domain.range.high = size->range.high + offset;
    domain.limit = name;
    domain.limit_offset = offset;
    domain.may_be_index = domain.repeated_by != size->repeated_by && !domain.is_size;
    return;
  }
}

// With `a < position`, no input has only large values, so no question can find their limit.
void tie_parents_to_count(Draft& draft, Domain& domain) {
  const auto stays_before_position = [&](const std::string& rule) {
    return rule.starts_with(domain.name + " <") && rule.find("position") != std::string::npos;
  };
  if (domain.type != Type::integer || domain.counted_by.empty() ||
      std::ranges::none_of(draft.piece_of(domain.key).rules, stays_before_position))
    return;
  domain.limit = draft[domain.counted_by].name;
  domain.limit_offset = 0;
}

// A validator that reads an `int` and checks nothing stops at the end of that type.
bool is_end_of_type(std::int64_t magnitude, std::int64_t seen) {
  return magnitude == INT64_MAX ||
         (seen <= kModestValue && (magnitude == kMaxInt || magnitude == kMaxInt + 1));
}

// The limit times `sign`.
std::int64_t find_value_limit(Draft& draft, Prober& prober, Domain& domain, int sign) {
  const std::int64_t seen = narrow(sign > 0 ? domain.range.high : -Wide{domain.range.low});
  const auto is_within = [&](std::int64_t number) {
    return ask_number(draft, prober, domain, number * sign, sign) == Answer::accepted;
  };
  // A real has at most 18 digits.
  const bool is_real = domain.type == Type::real;
  std::vector<std::int64_t> landmarks(kValueLandmarks.begin(), kValueLandmarks.end());
  if (is_real) landmarks = {0, 1, 1000, kModestValue, kModestLongValue - 1};
  const std::int64_t limit = find_largest(seen, landmarks, is_within);
  if (limit != landmarks.back() && !is_end_of_type(limit, seen)) return limit;
  domain.has_no_limit = true;
  // Without a lower limit, values stay positive if they were so in the examples.
  if (sign < 0 && seen <= 0) return std::max<std::int64_t>(seen, -1);
  return std::min(limit, modest_value(seen));
}

// Whether its upper limit is another value, and so needs no search.
bool settle_tie(Draft& draft, Prober& prober, Domain& domain) {
  loosen_tie(draft, prober, domain);
  if (!domain.limit.empty()) return true;
  const Draft untied = draft;
  tie_to_size(draft, prober, domain);
  if (domain.limit.empty()) tie_parents_to_count(draft, domain);
  if (domain.limit.empty()) return false;
  const std::optional<Format> with = draft.parse();
  const std::optional<Format> without = untied.parse();
  if (with && (!without || !any_breaks_rule(prober.valid_inputs(), *with, *without))) return true;
  // The callers point into the pieces, so those must stay where they are.
  std::ranges::copy(untied.pieces, draft.pieces.begin());
  return false;
}

// A value may be allowed on both sides of 0, but not at 0.
void step_over_zero(Draft& draft, Prober& prober, Domain& domain) {
  if (domain.range.low != 1 || domain.type != Type::integer || domain.is_part ||
      !domain.limit.empty() || ask_number(draft, prober, domain, 0, -1) != Answer::rejected ||
      ask_number(draft, prober, domain, -1, -1) != Answer::accepted)
    return;
  domain.range.low = -1;
  draft.piece_of(domain.key).rules.push_back(domain.name + " != 0");
  domain.range.low = -find_value_limit(draft, prober, domain, -1);
}

void widen_value(Draft& draft, Prober& prober, Domain& domain) {
  if (!settle_tie(draft, prober, domain))
    domain.range.high = find_value_limit(draft, prober, domain, 1);
  if (domain.range.low > -INT64_MAX)
    domain.range.low = -find_value_limit(draft, prober, domain, -1);
  step_over_zero(draft, prober, domain);
}

// False if a rule or another range kept it from growing, and not the validator.
bool raise_size(Draft& draft, Prober& prober, Domain& domain) {
  domain.is_raised = true;
  if (settle_tie(draft, prober, domain)) {
    domain.range.high =
        std::max(domain.range.high, draft.named(domain.limit).range.high + domain.limit_offset);
    return true;
  }
  const std::int64_t seen = domain.range.high;
  Answer last_refusal = Answer::rejected;
  domain.range.high = find_largest(seen, kSizeLandmarks, [&](std::int64_t size) {
    const Answer answer = ask_number(draft, prober, domain, size, 1);
    if (answer != Answer::accepted) last_refusal = answer;
    return answer == Answer::accepted;
  });
  domain.has_no_limit = domain.range.high == kSizeLandmarks.back();
  if (domain.has_no_limit) domain.range.high = std::max(seen, kModestSize);
  return last_refusal == Answer::rejected;
}

void raise_to(std::int64_t size, const Draft& draft, Prober& prober, Domain& domain) {
  if (domain.range.high < size && ask_number(draft, prober, domain, size, 1) == Answer::accepted)
    domain.range.high = size;
}

// Statements seldom limit such a count, and the sizes within a test matter far more.
bool is_open_count_of_large_tests(Draft& draft, const Domain& count) {
  const auto is_inner_size = [&](const Domain* other) {
    return other->is_size && other->repeated_by == count.key;
  };
  return count.counts_tests && count.name.empty() && count.range.high >= kQuickSizes.back() &&
         std::ranges::any_of(draft.domains(), is_inner_size);
}

}  // namespace

Answer ask_edits(Prober& prober, const Domain& domain, const std::string& text) {
  constexpr std::size_t kEdits = 3;
  Inputs edits;
  for (std::size_t i = 0; i < kEdits && !domain.cells.empty(); ++i) {
    const std::string_view cell = domain.cells[i * (domain.cells.size() - 1) / (kEdits - 1)];
    if (auto input = prober.edit(cell, text)) edits.push_back(std::move(*input));
  }
  return prober.ask_any(edits);
}

Answer ask_number(const Draft& draft, Prober& prober, const Domain& domain, std::int64_t number,
                  int sign) {
  const auto with_range = [&](Wide from, Wide to) {
    Draft changed = draft;
    changed[domain.key].limit.clear();
    changed[domain.key].range = {narrow(std::min(from, to)), narrow(std::max(from, to))};
    return changed;
  };
  const Wide far = sign > 0 ? domain.range.low : domain.range.high;
  const Draft without = with_range(far, Wide{number} - sign);
  Answer answer = prober.ask_smallest(with_range(number, number), &without);
  // A rule such as `n % 2 = 0` or `prime` may allow only a number nearby.
  for (const int distance : {1, 10, 100}) {
    if (answer == Answer::not_asked && has_gaps(draft, domain))
      answer = prober.ask_smallest(with_range(number, Wide{number} - sign * distance), &draft);
  }
  // With a rule such as `m >= n-1`, neither size can move without the other.
  if (answer == Answer::not_asked && domain.is_size) {
    Draft free = with_range(number, number);
    for (Domain* other : free.domains()) {
      if (!other->is_size || other->key == domain.key) continue;
      if (sign > 0) other->range.high = std::max(other->range.high, 2 * number);
      if (sign < 0)
        other->range.low = std::min(other->range.low, std::max<std::int64_t>(number - 1, 0));
    }
    const Answer moved = prober.ask_smallest(free, &without);
    if (moved == Answer::accepted) return moved;
  }
  if (answer == Answer::accepted || domain.is_size) return answer;
  if (ask_edits(prober, domain, format::print_scaled(number, domain.decimals)) == Answer::accepted)
    return Answer::accepted;
  if (answer == Answer::rejected) return answer;
  // Values that must differ cannot all be this number.
  return prober.ask_any(prober.make_small(with_range(far, number), 4, &without));
}

void widen_values(Draft& draft, Prober& prober) {
  const std::vector<Domain*> domains = draft.domains();
  // With l <= r, the later value must grow first.
  for (Domain* domain : std::views::reverse(domains)) {
    if (!domain->is_size && (domain->type == Type::integer || domain->type == Type::real))
      widen_value(draft, prober, *domain);
  }
}

// Inputs at the limit of one size may use all the time, and the other sizes must not stay tiny.
void raise_sizes_a_little(Draft& draft, Prober& prober) {
  for (const std::int64_t size : kQuickSizes) {
    for (Domain* domain : draft.domains()) {
      if (domain->is_size && domain->limit.empty()) raise_to(size, draft, prober, *domain);
    }
  }
}

void raise_sizes(Draft& draft, Prober& prober) {
  std::vector<Domain*> blocked;
  for (Domain* domain : draft.domains()) {
    if (is_open_count_of_large_tests(draft, *domain)) continue;
    if (domain->is_size && !domain->has_no_limit && !raise_size(draft, prober, *domain))
      blocked.push_back(domain);
  }
  for (Domain* domain : blocked) raise_size(draft, prober, *domain);
}

void lower_sizes(Draft& draft, Prober& prober, std::int64_t least) {
  const std::vector<Domain*> domains = draft.domains();
  for (Domain* domain : std::views::reverse(domains)) {
    if (!domain->is_size) continue;
    const bool may_be_zero = !domain->has_no_limit && domain->type == Type::integer;
    // A lower limit is the upper limit of the negated number.
    const std::array<std::int64_t, 2> landmarks = {-1, may_be_zero ? -least : -1};
    domain->range.low = -find_largest(-domain->range.low, landmarks, [&](std::int64_t size) {
      return ask_number(draft, prober, *domain, -size, -1) == Answer::accepted;
    });
  }
}

}  // namespace refute::inference
