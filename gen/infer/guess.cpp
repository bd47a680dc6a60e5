#include "gen/infer/guess.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "gen/infer/chance_rules.h"
#include "gen/infer/inferred_format.h"
#include "gen/infer/layout_by_reading.h"
#include "gen/infer/prober.h"
#include "gen/text.h"

namespace refute {
namespace inference {
namespace {

using format::Type;

constexpr std::int64_t kAsSeen = INT64_MAX;

// How far one format goes beyond the samples.
struct Boldness {
  std::int64_t least_size = 1;  // or kAsSeen
  std::int64_t largest_size = 0;
  std::int64_t least_value = 1;
  std::int64_t largest_value = 0;
  bool drops_weak_rules = false;
  bool drops_likely_rules = false;
};

// The further down, the more statements forbid some of the inputs.
constexpr std::array<Boldness, 9> kLevels = {{{kAsSeen, 10, 1, 10},
                                              {kAsSeen, 10, 1, 100},
                                              {kAsSeen, 30, 1, 1000},
                                              {1, 30, 1, 1000},
                                              {1, 100, 1, 1000, true},
                                              {1, 1000, 1, 100'000, true},
                                              {1, 100'000, 1, 1'000'000'000, true},
                                              {1, 100'000, 0, 1'000'000'000, true},
                                              {1, 100'000, 0, 1'000'000'000, true, true}}};
// If all values in the samples are this large, the statement may well ask for that.
constexpr format::Wide kLargeLowerLimit = 100;
// Until this level, a short word is always one that the samples have.
constexpr std::size_t kFirstLevelWithNewWords = 3;
// With fewer values than this, an order or a permutation may well have held by chance.
constexpr std::size_t kFewValues = 8;
// So many different words seldom have one length by chance.
constexpr std::size_t kManyWords = 8;

// Every question may cost a whole time limit, so a refusal is believed at once.
constexpr ProbeBudget kBudget{.questions = 600, .tries_per_question = 2};

std::int64_t next_power_of_ten(std::int64_t number) {
  std::int64_t power = 1;
  while (power < number && power <= INT64_MAX / 10) power *= 10;
  return std::max(power, number);
}

std::set<std::string> seen_in(const Domain& domain) {
  return {domain.cells.begin(), domain.cells.end()};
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

bool is_symbol(const Domain& domain) { return domain.type == Type::word && domain.range.high == 1; }

// Each letter on a map has a meaning of its own, as its signs do.
bool is_map(const Domain& domain) {
  return !domain.limit.empty() && !domain.counted_by.empty() &&
         (domain.letters.contains('#') || domain.letters.contains('.'));
}

// Many different words of one length are a board or codes.
bool seems_fixed(const Domain& size) {
  return size.seems_fixed || (size.type == Type::word && size.range.low == size.range.high &&
                              seen_in(size).size() >= kManyWords);
}

// Words such as `<=` or `XL` are names, and words such as `1+2` have a grammar. Other words of the
// same letters are seldom allowed. So are those of a sentence, which has several keywords.
enum class WordKind { free, name, formula };

bool is_keyword(const Domain* domain) {
  return domain->type == Type::word && domain->range.high > 1 && domain->cells.size() >= 3 &&
         seen_in(*domain).size() == 1;
}

// One sign that may stand anywhere, as in `1??` or `7--2`, is just another letter.
bool has_grammar(const Domain& domain) {
  const auto is_sign = [](unsigned char c) { return std::ispunct(c) != 0; };
  const auto ends_in_sign = [&](std::string_view word) { return is_sign(word.back()); };
  const auto has_sign_twice = [&](std::string_view word) {
    const auto are_signs = [&](char a, char b) { return is_sign(a) && is_sign(b); };
    return std::ranges::adjacent_find(word, are_signs) != word.end();
  };
  const std::ptrdiff_t signs = std::ranges::count_if(domain.letters, is_sign);
  const std::ptrdiff_t endings = std::ranges::count_if(domain.cells, ends_in_sign);
  const bool is_placed_freely = (endings > 0 && endings < std::ssize(domain.cells)) ||
                                std::ranges::any_of(domain.cells, has_sign_twice);
  return std::ranges::any_of(domain.letters, is_digit) &&
         (signs > 1 || (signs == 1 && !is_placed_freely));
}

WordKind kind_of_words(const Domain& domain, bool has_sentences) {
  if (domain.type != Type::word || !domain.limit.empty() || domain.range.high == 1 ||
      domain.letters.contains('"'))
    return WordKind::free;
  if (has_sentences && is_keyword(&domain)) return WordKind::formula;
  if (has_sentences && seen_in(domain).size() < domain.cells.size()) return WordKind::name;
  if (has_grammar(domain)) return WordKind::formula;
  const bool are_short = domain.range.high <= 4 && domain.range.low < domain.range.high;
  return are_short && !domain.counted_by.empty() ? WordKind::name : WordKind::free;
}

void drop_letter_counts(Draft& draft, const Domain& domain) {
  for (Piece& piece : draft.pieces) {
    std::erase_if(piece.rules, [&](const std::string& rule) {
      return rule.starts_with("count ") &&
             rule.find(" in " + domain.name + " ") != std::string::npos;
    });
  }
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

class Guesser {
 public:
  Guesser(Draft draft, Prober& prober) : draft_(std::move(draft)), prober_(prober) {
    for (Domain* domain : draft_.domains()) {
      // Bits are below any size, so that says nothing about them.
      if (holds_codes(*domain) && domain->range.high == 1) domain->limit.clear();
      if (!holds_codes(*domain) && !domain->is_part) continue;
      settled_.insert({{domain->key, -1}, {domain->key, 1}});
      if (!domain->is_part) codes_.insert(domain->key);
    }
  }

  // Some fields keep to the values that the samples have, if the rules on them allow that.
  std::string text(bool has_new_words, std::span<const std::string> samples) const {
    Draft shown = draft_;
    const bool has_sentences = std::ranges::count_if(shown.domains(), is_keyword) > 1;
    for (std::size_t i = 0; i < shown.pieces.size(); ++i) {
      const std::optional<Domain>& domain = draft_.pieces[i].domain;
      if (!domain || domain->name.empty()) continue;
      const WordKind kind = kind_of_words(*domain, has_sentences);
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

  const Draft& draft() const { return draft_; }

  void widen(const Boldness& level) {
    for (Domain* domain : draft_.domains()) {
      if (domain->type == Type::word && !domain->is_part && !is_map(*domain))
        fill_alphabet(domain->letters, level);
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
  }

 private:
  // Such a number is a position or an amount, and nearly always starts at 1 if no sample has a 0.
  bool is_within_a_size(const Domain& domain) {
    const Clauses& rules = draft_.piece_of(domain.key).rules;
    return std::ranges::any_of(draft_.domains(), [&](const Domain* size) {
      return size->is_size && std::ranges::count(rules, size->operand() + " >= " + domain.name) > 0;
    });
  }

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
    const bool may_fall = level.least_size != kAsSeen || low < kLargeLowerLimit * unit;
    const std::int64_t least = is_within_a_size(domain) ? 1 : level.least_value;
    if (low >= 0 && may_fall) move(domain, -1, least * unit);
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

  // `1 2 3 ...` is the easiest array to type, so it says no more than a short one.
  void drop_rules_on_short_arrays() {
    for (Piece& piece : draft_.pieces) {
      const bool counts_up = piece.domain && piece.domain->counts_up;
      if (!counts_up && (!piece.domain || piece.domain->cells.size() >= kFewValues)) continue;
      const auto is_on_array = [&](const std::string& rule) {
        return rule == "permutation" || rule.ends_with("position") ||
               (counts_up && (rule == "increasing" || rule == "sorted"));
      };
      if (std::erase_if(piece.rules, is_on_array) > 0) untie(*piece.domain);
    }
  }

  void drop_weak_rules(const Boldness& level) {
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

  // The reference may refuse inputs for other reasons, such as a value that has grown too large.
  bool is_refused_more(const Draft& without_rule) {
    constexpr std::size_t kInputs = 4;
    const auto refusals = [&](const Inputs& inputs) {
      const std::vector<bool> answers = prober_.ask_each(inputs);
      return static_cast<std::size_t>(std::count(answers.begin(), answers.end(), false));
    };
    const std::size_t breaking = refusals(prober_.make_small(without_rule, kInputs, &draft_));
    return breaking == kInputs ||
           (breaking > 0 && refusals(prober_.make_small(draft_, 2 * kInputs)) == 0);
  }

  Draft draft_;
  Prober& prober_;
  std::set<std::pair<std::string, int>> settled_;  // ends of ranges that move no more
  std::set<std::string> codes_;
  std::set<std::pair<std::size_t, std::string>> tested_;
};

}  // namespace
}  // namespace inference

std::vector<std::string> guess_formats(std::span<const std::string> samples,
                                       const AcceptsInputs& runs_cleanly, const ReadsInput& reads) {
  using namespace inference;
  Prober prober(samples, runs_cleanly, kBudget);
  std::optional<Draft> draft = choose_layout(samples, prober, Tags::guessed);
  if (!draft) return {};
  if (auto better = reads ? correct_layout(*draft, samples, reads) : std::nullopt)
    draft = std::move(better);
  Guesser guesser(std::move(*draft), prober);
  std::vector<std::string> formats = {guesser.text(false, samples)};
  for (std::size_t level = 0; level < kLevels.size(); ++level) {
    guesser.widen(kLevels.at(level));
    std::string text = guesser.text(level >= kFirstLevelWithNewWords, samples);
    if (text != formats.back() && guesser.draft().parse()) formats.push_back(std::move(text));
  }
  return formats;
}

}  // namespace refute
