#include "gen/infer/guess.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "gen/infer/prober.h"

namespace refute {
namespace inference {
namespace {

using format::Type;

// How far one format goes beyond the samples.
struct Boldness {
  std::int64_t least_size = 1;
  std::int64_t largest_size = 0;
  std::int64_t least_value = 1;
  std::int64_t largest_value = 0;
  bool drops_weak_rules = false;
};

// The further down, the more statements forbid some of the inputs.
constexpr std::array<Boldness, 6> kLevels = {{{2, 10, 1, 10},
                                              {1, 10, 1, 100},
                                              {1, 100, 1, 1000, true},
                                              {1, 1000, 1, 100'000, true},
                                              {1, 100'000, 1, 1'000'000'000, true},
                                              {1, 100'000, 0, 1'000'000'000, true}}};

// Every question may cost a whole time limit, so a refusal is believed at once.
constexpr ProbeBudget kBudget{.questions = 600, .tries_per_question = 2};

std::int64_t next_power_of_ten(std::int64_t number) {
  std::int64_t power = 1;
  while (power < number && power <= INT64_MAX / 10) power *= 10;
  return std::max(power, number);
}

// A few values that all come again and again are codes, such as 0 and 1 for a wall or a door.
bool holds_codes(const Domain& domain) {
  const format::Wide width = format::Wide{domain.range.high} - domain.range.low + 1;
  return !domain.is_size && domain.type == Type::integer && domain.range.high <= 3 &&
         (width == 2 || width == 3) && std::ssize(domain.cells) >= 3 * width;
}

// Lower-case letters are usually free, but a few capitals or digits have meanings, as in `LRUD`.
void fill_alphabet(std::set<char>& letters, const Boldness& level) {
  const auto seen = [&](char first, char last) {
    return std::distance(letters.lower_bound(first), letters.upper_bound(last));
  };
  const auto fill = [&](char first, char last) {
    for (char letter = first; letter <= last; ++letter) letters.insert(letter);
  };
  const auto is_free = [&](char first, char last, std::ptrdiff_t many) {
    return seen(first, last) >= many || (level.drops_weak_rules && seen(first, first + 2) == 3);
  };
  if (is_free('a', 'z', 5) || (level.drops_weak_rules && seen('a', 'b') == 2)) fill('a', 'z');
  if (is_free('A', 'Z', seen('a', 'z') == 26 ? 2 : 8)) fill('A', 'Z');
  if (is_free('0', '9', 5)) fill('0', '9');
}

// A rule is weak unless it concerns a size or a position, as `k <= n` and `l <= r` do.
bool is_weak(Draft& draft, const Piece& piece, const std::string& rule) {
  if (piece.place == RulePlace::graph) return false;
  if (rule == "distinct") return !piece.domain || piece.domain->limit.empty();
  const std::size_t sign = rule.find_first_of("<>!=");
  if (sign == std::string::npos || piece.place == RulePlace::own_lines) return false;
  const std::string left = rule.substr(0, rule.find(' '));
  return std::ranges::none_of(draft.domains(), [&](const Domain* domain) {
    return domain->operand() == left && (domain->is_size || !domain->limit.empty());
  });
}

class Guesser {
 public:
  Guesser(Draft draft, Prober& prober) : draft_(std::move(draft)), prober_(prober) {
    for (const Domain* domain : draft_.domains()) {
      if (holds_codes(*domain) || domain->is_part)
        settled_.insert({{domain->key, -1}, {domain->key, 1}});
    }
  }

  const Draft& draft() const { return draft_; }

  void widen(const Boldness& level) {
    for (Domain* domain : draft_.domains()) {
      if (domain->type == Type::word) fill_alphabet(domain->letters, level);
      if (domain->is_size) {
        // A word that always has one letter is a symbol.
        if (domain->type == Type::word && domain->range.high == 1) continue;
        move(*domain, -1, level.least_size);
        move(*domain, 1, level.largest_size);
      } else if (domain->type == Type::integer || domain->type == Type::real) {
        widen_value(*domain, level);
      }
    }
    if (level.drops_weak_rules) drop_weak_rules();
  }

 private:
  void widen_value(Domain& domain, const Boldness& level) {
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
    if (low >= 0) move(domain, -1, level.least_value * unit);
    if (low < -1 || (low == -1 && level.drops_weak_rules)) move(domain, -1, -largest);
    move(domain, 1, largest);
  }

  // In small samples, the values of an array are often at most its length by chance.
  void untie(Domain& domain) {
    const Clauses& rules = draft_.piece_of(domain.key).rules;
    const auto needs_tie = [](const std::string& rule) {
      return rule == "permutation" || rule.ends_with("position");
    };
    if (domain.limit.empty() || domain.limit != domain.counted_by ||
        std::ranges::any_of(rules, needs_tie) || settled_.contains({domain.key, 1}))
      return;
    const std::string limit = std::exchange(domain.limit, "");
    const std::int64_t seen = domain.range.high;
    move(domain, 1, std::max<std::int64_t>(seen, 1000));
    if (domain.range.high == seen) domain.limit = limit;
  }

  // Moves one end of a range outwards, unless the reference fails there or has done so before.
  void move(Domain& domain, int sign, std::int64_t target) {
    std::int64_t& end = sign > 0 ? domain.range.high : domain.range.low;
    if ((sign > 0 ? target <= end || !domain.limit.empty() : target >= end) ||
        settled_.contains({domain.key, sign}))
      return;
    if (ask_number(draft_, prober_, domain, target, sign) == Answer::rejected) {
      settled_.insert({domain.key, sign});
    } else {
      end = target;
    }
  }

  void drop_weak_rules() {
    for (std::size_t i = 0; i < draft_.pieces.size(); ++i) {
      for (const std::string& rule : Clauses(draft_.pieces[i].rules)) {
        if (!is_weak(draft_, draft_.pieces[i], rule) || !tested_.insert({i, rule}).second) continue;
        Draft without = draft_;
        std::erase(without.pieces[i].rules, rule);
        const std::vector<bool> answers = prober_.ask_each(prober_.make_small(without, 4, &draft_));
        if (std::count(answers.begin(), answers.end(), false) == 0)
          std::erase(draft_.pieces[i].rules, rule);
      }
    }
  }

  Draft draft_;
  Prober& prober_;
  std::set<std::pair<std::string, int>> settled_;  // ends of ranges that move no more
  std::set<std::pair<std::size_t, std::string>> tested_;
};

}  // namespace
}  // namespace inference

std::vector<std::string> guess_formats(std::span<const std::string> samples,
                                       const AcceptsInputs& runs_cleanly) {
  using namespace inference;
  Prober prober(samples, runs_cleanly, kBudget);
  std::optional<Draft> draft = choose_layout(samples, prober);
  if (!draft) return {};
  std::vector<std::string> formats = {draft->text()};
  Guesser guesser(std::move(*draft), prober);
  for (const Boldness& level : kLevels) {
    guesser.widen(level);
    if (guesser.draft().text() != formats.back() && guesser.draft().parse())
      formats.push_back(guesser.draft().text());
  }
  return formats;
}

}  // namespace refute
