#include "gen/infer/guess/draft_widener.h"

#include <algorithm>

#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/guess/chance_rules.h"
#include "gen/infer/guess/guessed_words.h"

namespace refute::inference {
namespace {

using format::Type;

// If all values in the samples are this large, the statement may well ask for that.
constexpr format::Wide kLargeLowerLimit = 100;
// With fewer values than this, an order or a permutation may well have held by chance.
constexpr std::size_t kFewValues = 8;
// So many different words seldom have one length by chance, and neither do fewer long ones.
constexpr std::size_t kManyWords = 8;
constexpr std::size_t kManyLongWords = 4;
constexpr std::int64_t kLongWord = 6;
// So many ranges in the samples would include one with l = r, if the statement allowed it.
constexpr std::size_t kManyRanges = 20;

std::int64_t next_power_of_ten(std::int64_t number) {
  std::int64_t power = 1;
  while (power < number && power <= INT64_MAX / 10) power *= 10;
  return std::max(power, number);
}

// An array of 2005 cells is made for values up to 2000. This gives 0 if none is below `ceiling`.
std::int64_t largest_round_constant(std::span<const std::int64_t> constants, std::int64_t ceiling) {
  std::int64_t largest = 0;
  for (const std::int64_t constant : constants) {
    std::int64_t unit = 1;
    while (constant / unit >= 10) unit *= 10;
    const std::int64_t round = constant / unit * unit;
    if (round < ceiling) largest = std::max(largest, round);
  }
  return largest;
}

// A few values that come again and again are codes, such as 0 and 1 for a wall or a door.
bool holds_codes(const Domain& domain) {
  const std::size_t kinds = seen_in(domain).size();
  const bool has_gap =
      format::Wide{domain.range.high} - domain.range.low >= std::ssize(seen_in(domain));
  return !domain.is_size && domain.type == Type::integer && domain.range.low >= -1 &&
         domain.range.high <= 3 && (kinds == 2 || kinds == 3) &&
         domain.cells.size() >= (has_gap && domain.range.low < 0 ? 2 : 3) * kinds;
}

bool is_one_to_three(const Domain& domain) {
  return seen_in(domain) == std::set<std::string>{"1", "2", "3"};
}

bool is_symbol(const Domain& domain) { return domain.type == Type::word && domain.range.high == 1; }

// Many different words of one length are a board or codes.
bool seems_fixed(const Domain& size) {
  const std::size_t many = size.range.low >= kLongWord ? kManyLongWords : kManyWords;
  return size.seems_fixed || (size.type == Type::word && size.range.low == size.range.high &&
                              seen_in(size).size() >= many);
}

void drop_letter_counts(Draft& draft, const Domain& domain) {
  for (Piece& piece : draft.pieces) {
    std::erase_if(piece.rules, [&](const std::string& rule) {
      return rule.starts_with("count ") &&
             rule.find(" in " + domain.name + " ") != std::string::npos;
    });
  }
}

}  // namespace

DraftWidener::DraftWidener(Draft draft, Prober& prober, std::vector<std::int64_t> constants)
    : draft_(std::move(draft)), prober_(prober), constants_(std::move(constants)) {
  for (Domain* domain : draft_.domains()) {
    // Every problem allows a single test, and more would only pad a guess.
    if (domain->counts_tests) domain->range.low = std::min<std::int64_t>(domain->range.low, 1);
    // Bits are below any size, so that says nothing about them.
    if (holds_codes(*domain) && domain->range.high == 1) domain->limit.clear();
    // Values that are only 1 and 2 may be codes or positions. This keeps them valid as either.
    if (holds_codes(*domain) && domain->range.high == 2 && !domain->limit.empty() &&
        draft_.named(domain->limit).range.high > 3)
      draft_.piece_of(domain->key).rules.push_back(domain->name + " <= 2");
    if (!holds_codes(*domain) && !domain->is_part) continue;
    settled_.insert({{domain->key, -1}, {domain->key, 1}});
    if (!domain->is_part) codes_.insert(domain->key);
  }
}

std::string DraftWidener::text(bool has_new_words, std::span<const std::string> samples) const {
  Draft shown = draft_;
  const bool are_sentences = has_sentences(shown);
  for (std::size_t i = 0; i < shown.pieces.size(); ++i) {
    const std::optional<Domain>& domain = draft_.pieces[i].domain;
    if (!domain || domain->name.empty()) continue;
    const WordKind kind = kind_of_words(*domain, are_sentences);
    const bool skips_a_code =
        codes_.contains(domain->key) && domain->limit.empty() &&
        domain->range.high - domain->range.low >= std::ssize(seen_in(*domain));
    if (!skips_a_code && kind != WordKind::formula && (kind != WordKind::name || has_new_words))
      continue;
    Draft changed = shown;
    changed.pieces[i].domain->type = Type::set;
    changed.pieces[i].domain->members = seen_in(*domain);
    drop_letter_counts(changed, *domain);
    if (fits_all(changed, samples)) shown = std::move(changed);
  }
  return shown.text();
}

void DraftWidener::widen(const Boldness& level) {
  for (Domain* domain : draft_.domains()) {
    // Small samples often have only the amounts 1, 2 and 3.
    if (level.drops_likely_rules && is_one_to_three(*domain) && codes_.erase(domain->key) > 0)
      settled_.erase({domain->key, 1});
    fill_alphabet(*domain, level.drops_weak_rules);
    if (domain->is_size) {
      if (is_symbol(*domain) || (seems_fixed(*domain) && !level.drops_likely_rules)) continue;
      // Many statements start at 2, so that is tried first.
      move(*domain, -1, std::max<std::int64_t>(level.least_size, 2));
      move(*domain, -1, level.least_size);
      move(*domain, 1, level.largest_size);
    } else if (domain->type == Type::integer || domain->type == Type::real) {
      widen_value(*domain, level);
    }
  }
  if (level.drops_likely_rules) drop_rules_on_short_arrays();
  if (level.drops_weak_rules) drop_weak_rules(level);
  if (level.drops_likely_rules) allow_equal_values();
}

Draft DraftWidener::with_sizes_up_to(std::int64_t largest) const {
  Draft raised = draft_;
  for (Domain* size : raised.domains()) {
    if (size->is_size && !is_symbol(*size) && !seems_fixed(*size) && can_move(*size, 1, largest))
      size->range.high = largest;
  }
  return raised;
}

// Such a number is a position or an amount, and nearly always starts at 1 if no sample has a 0.
bool DraftWidener::is_within_a_size(const Domain& domain) {
  const Clauses& rules = draft_.piece_of(domain.key).rules;
  return std::ranges::any_of(draft_.domains(), [&](const Domain* size) {
    return size->is_size && std::ranges::count(rules, size->operand() + " >= " + domain.name) > 0;
  });
}

void DraftWidener::widen_value(Domain& domain, const Boldness& level) {
  std::int64_t unit = 1;
  for (std::size_t i = 0; i < domain.decimals; ++i) unit *= 10;
  const auto [low, high] = domain.range;
  const std::int64_t seen = format::narrow(std::max<format::Wide>(high, -format::Wide{low}));
  std::int64_t largest = format::narrow(format::times(level.largest_value, unit));
  if (domain.type == Type::real) largest = std::min<std::int64_t>(largest, 1e17);
  // The samples often show the limit itself, or a value with as many digits.
  if (level.largest_value > 10 && domain.type == Type::integer)
    largest = std::max(largest, next_power_of_ten(seen));
  if (level.drops_weak_rules) untie(domain);
  if (!domain.limit.empty()) return move(domain, -1, 1);
  // A lone -1 is a mark, and not the start of a range.
  const bool may_fall = level.least_size != kAsSeen || low < kLargeLowerLimit * unit;
  const std::int64_t least = is_within_a_size(domain) ? 1 : level.least_value;
  if (low >= 0 && may_fall) move(domain, -1, least * unit);
  if (low < -1 || (low == -1 && level.drops_weak_rules)) move(domain, -1, -largest);
  const bool could_grow = !settled_.contains({domain.key, 1});
  move(domain, 1, largest);
  if (could_grow && settled_.contains({domain.key, 1})) try_as_position(domain);
}

// In small samples, the values of an array are often at most its length by chance.
void DraftWidener::untie(Domain& domain) {
  const Clauses& rules = draft_.piece_of(domain.key).rules;
  const auto needs_tie = [](const std::string& rule) {
    return rule == "permutation" || compares_with_position(rule);
  };
  if (domain.limit.empty() || domain.limit != domain.counted_by ||
      std::ranges::any_of(rules, needs_tie) || settled_.contains({domain.key, 1}))
    return;
  const std::string limit = std::exchange(domain.limit, "");
  const std::int64_t seen = domain.range.high;
  move(domain, 1, std::max<std::int64_t>(seen, 1000));
  if (domain.range.high == seen) domain.limit = limit;
}

bool DraftWidener::can_move(const Domain& domain, int sign, std::int64_t target) const {
  const bool is_further =
      sign > 0 ? target > domain.range.high && domain.limit.empty() : target < domain.range.low;
  return is_further && !settled_.contains({domain.key, sign});
}

// Moves one end of a range outwards, unless the reference fails there or has done so before.
void DraftWidener::move(Domain& domain, int sign, std::int64_t target) {
  if (!can_move(domain, sign, target)) return;
  std::int64_t& end = sign > 0 ? domain.range.high : domain.range.low;
  // A tiny input often lacks something by chance, such as a query that prints.
  Answer answer = Answer::rejected;
  for (int tries = domain.is_size && sign < 0 ? 3 : 1; tries > 0 && answer == Answer::rejected;
       --tries)
    answer = ask_number(draft_, prober_, domain, target, sign);
  if (answer != Answer::rejected) {
    end = target;
    return;
  }
  settled_.insert({domain.key, sign});
  if (sign < 0 || domain.is_size || domain.type != Type::integer) return;
  const std::int64_t limit = largest_round_constant(constants_, target);
  if (limit > end && ask_number(draft_, prober_, domain, limit, 1) == Answer::accepted) end = limit;
}

// A small value that cannot grow, and that never exceeded some size, is a position.
void DraftWidener::try_as_position(Domain& domain) {
  constexpr std::int64_t kLargestPosition = 30;
  if (domain.type != Type::integer || domain.repeated_by.empty() ||
      domain.range.high > kLargestPosition)
    return;
  for (const Domain* size : draft_.domains()) {
    if (size == &domain) return;
    if (!size->is_size || !size->is_single || size->key == domain.counted_by) continue;
    Draft tied = draft_;
    Domain& position = tied[domain.key];
    position.limit = size->operand();
    position.limit_offset = seen_in(domain).contains("0") ? -1 : 0;
    position.range.low = 1 + position.limit_offset;
    position.may_be_index = true;
    if (!fits_all(tied, prober_.examples()) || is_refused_more(tied)) continue;
    domain = position;
    settled_.insert({domain.key, -1});
    return;
  }
}

// `1 2 3 ...` is the easiest array to type, so it says no more than a short one.
void DraftWidener::drop_rules_on_short_arrays() {
  for (Piece& piece : draft_.pieces) {
    const bool counts_up = piece.domain && piece.domain->counts_up;
    if (!counts_up && (!piece.domain || piece.domain->cells.size() >= kFewValues)) continue;
    const auto is_on_array = [&](const std::string& rule) {
      return rule == "permutation" || compares_with_position(rule) ||
             (counts_up && (rule == "increasing" || rule == "sorted"));
    };
    if (std::erase_if(piece.rules, is_on_array) > 0) untie(*piece.domain);
  }
}

void DraftWidener::drop_weak_rules(const Boldness& level) {
  for (std::size_t i = 0; i < draft_.pieces.size(); ++i) {
    for (const std::string& rule : Clauses(draft_.pieces[i].rules)) {
      const Doubt doubt = doubt_about(draft_, draft_.pieces[i], rule);
      const bool is_due =
          doubt == Doubt::strong || (doubt == Doubt::slight && level.drops_likely_rules);
      if (!is_due || !tested_.insert({i, rule}).second) continue;
      Draft without = draft_;
      std::erase(without.pieces[i].rules, rule);
      if (!is_refused_more(without)) std::erase(draft_.pieces[i].rules, rule);
    }
  }
}

// A few ranges seldom include one with l = r, and many mistakes show only there.
void DraftWidener::allow_equal_values() {
  for (std::size_t i = 0; i < draft_.pieces.size(); ++i) {
    for (std::size_t j = 0; j < draft_.pieces[i].rules.size(); ++j) {
      const std::optional<Domain>& domain = draft_.pieces[i].domain;
      const std::string& rule = draft_.pieces[i].rules[j];
      const std::size_t sign = rule.find(" < ");
      const Domain* lower = draft_.find(rule.substr(0, sign));
      const bool is_range = lower != nullptr && lower->may_be_index;
      if (sign == std::string::npos || !domain ||
          domain->cells.size() >= (is_range ? kManyRanges : kFewValues) ||
          rule.find("position") != std::string::npos || rule.starts_with('('))
        continue;
      Draft weaker = draft_;
      const std::string& weaker_rule = weaker.pieces[i].rules[j].insert(sign + 2, "=");
      if (!is_refused_more(weaker)) draft_.pieces[i].rules[j] = weaker_rule;
    }
  }
}

// The reference may refuse inputs for other reasons, such as a value that has grown too large.
bool DraftWidener::is_refused_more(const Draft& without_rule) {
  constexpr std::size_t kInputs = 4;
  const auto refusals = [&](const Inputs& inputs) {
    const std::vector<bool> answers = prober_.ask_each(inputs);
    return static_cast<std::size_t>(std::count(answers.begin(), answers.end(), false));
  };
  const std::size_t breaking = refusals(prober_.make_small(without_rule, kInputs, &draft_));
  return breaking == kInputs ||
         (breaking > 0 && refusals(prober_.make_small(draft_, 2 * kInputs)) == 0);
}

}  // namespace refute::inference
