#include "gen/format/value_sampler.h"

#include "gen/format/balanced.h"
#include "gen/format/decimal.h"
#include "gen/text.h"

namespace refute::format {
namespace {

std::string draw_big_integer(Random& random, Size size, std::string_view low,
                             std::string_view high) {
  const std::string_view end = random.chance(0.5) ? low : high;
  // Even in the smallest inputs, the numbers go well past 64 bits.
  const std::size_t room = std::max<std::size_t>(size.cap, 120);
  const std::size_t longest = std::min(std::max(low.size(), high.size()), room);
  std::string number;
  if (end.size() <= room && random.chance(0.2)) {
    number = add_integers(end, std::to_string(random.between(-2, 2)));
  } else {
    const std::size_t usual = random.chance(0.5) ? longest : std::min(longest, size.cap + 1);
    const std::size_t length = size.extreme ? longest : 1 + random.below(usual);
    const ValueStyle style = draw_style(random, size.extreme);
    for (const std::int64_t digit : draw_values(random, style, 0, 9, length, false)) {
      number += static_cast<char>('0' + digit);
    }
    if (length > 1 && number[0] == '0') number[0] = '1';
    if (end.starts_with('-')) number = negate_integer(number);
  }
  const auto is_within = [&] {
    return std::is_lteq(compare_integers(low, number)) &&
           std::is_lteq(compare_integers(number, high));
  };
  if (!is_within() && number.size() > 2) number.pop_back();
  if (!is_within()) number = add_integers(low, number);
  return is_within() ? number : std::string(low.size() < high.size() ? low : high);
}

}  // namespace

ValueSampler::ValueSampler(const Model& model, ConstraintState& state, Random& random, Size size,
                           const Bias& bias)
    : model_(model),
      state_(state),
      random_(random),
      size_(size),
      bias_(bias),
      keeps_styles_(size.extreme || random.chance(0.7)),
      shared_style_(draw_style(random, size.extreme)),
      plans_(model.variables.size()),
      has_planned_sum_(model.variables.size()) {
  size_.cap = std::clamp<std::uint64_t>(size.cap, 1, kMaxInputBytes);
  // With one style for all, a query asks for a value that the array holds.
  const double sharing = size.extreme ? 0.1 : 0.45 * static_cast<double>(random.below(3));
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    styles_.push_back(random.chance(sharing) ? shared_style_ : draw_style(random, size.extreme));
    if (bias.styles.empty()) continue;
    styles_.back() = random.pick(bias.styles);
    styles_.back().seed = random.next();
  }
}

ValueStyle ValueSampler::style_of(VariableId id) {
  return keeps_styles_ ? styles_[id] : draw_style(random_, size_.extreme);
}

std::optional<std::int64_t> ValueSampler::start_loop(const Step& loop) {
  rounds_that_fit_ = 0;
  // A graph is planned whole, and each edge takes at least four bytes.
  const Wide most = kMaxInputBytes / (loop.loop.graph ? 4 : 1);
  const Interval allowed = state_.evaluate(loop.loop.rounds) & Interval{0, most};
  if (allowed.empty()) return std::nullopt;
  const std::int64_t rounds =
      loop.loop.rounds.exact ? narrow(allowed.low) : draw_size(loop.loop.position, allowed);
  if (!plan(loop, rounds)) return std::nullopt;
  if (loop.loop.graph && !plan_graph(loop, rounds)) return std::nullopt;
  if (loop.loop.polygon && !plan_polygon(*loop.loop.polygon, rounds)) return std::nullopt;
  loops_.push_back({loop.loop.position, rounds, loop.loop.kind == AxisKind::tests});
  return rounds;
}

std::size_t ValueSampler::draw_line(const Step& choice, bool is_retry) {
  const auto last = static_cast<std::int64_t>(choice.bodies.size() - 1);
  if (is_retry || loops_.empty()) return random_.between<std::int64_t>(0, last);
  const ActiveLoop& loop = loops_.back();
  const ValueStyle& style = styles_[loop.position];
  // A few last rounds may be the queries that show what went wrong. With 0, a stack gets full.
  const auto last_rounds = static_cast<std::int64_t>(style.seed % 3 * 4);
  if (bias_.usual_line && loop.rounds - state_.values[loop.position] >= last_rounds)
    return *bias_.usual_line % choice.bodies.size();
  // All the updates first and then all the queries, or the other way round.
  const std::int64_t phase = (state_.values[loop.position] - 1) * (last + 1) / loop.rounds;
  if (style.pattern == ValuePattern::ascending) return phase;
  if (style.pattern == ValuePattern::descending) return last - phase;
  const bool is_biased =
      style.spread == Spread::skewed || (size_.extreme && style.spread == Spread::few);
  return draw_value(random_, is_biased ? style : ValueStyle(), 0, last);
}

// What `range` leaves after the rules that can be solved for the variable.
Interval ValueSampler::apply_bounds(VariableId id, Interval range) {
  for (const Condition& hint : model_.variables[id].hints) {
    if (!hint.is_solved_for(id)) continue;
    const Wide other = state_.evaluate(hint.right);
    range = range & solutions(hint.relation, {other, other});
  }
  for (const std::size_t index : model_.variables[id].totals) {
    const std::optional<Expression>& term = model_.totals[index].term;
    if (!term || term->variable() != id) continue;
    // The later terms usually have the same range as this one, but may have a wider one.
    const auto leaving_room_for = [&](Interval terms) {
      Interval room = room_in_sum(index, terms);
      // A fixed element adds its own value, and not one of `terms`.
      for (const Wide fixed : fixed_elements_ahead(id))
        room = {room.low + terms.high - fixed, room.high + terms.low - fixed};
      return range & room;
    };
    const Interval if_alike = leaving_room_for(range);
    range = if_alike.empty() ? leaving_room_for(model_.ranges[id]) : if_alike;
  }
  return range;
}

// What each variable may be, now that those up to `id` are drawn.
std::span<const Interval> ValueSampler::ranges_after(VariableId id) {
  ranges_ = model_.ranges;
  for (VariableId drawn = 0; drawn <= id; ++drawn)
    ranges_[drawn] = {state_.values[drawn], state_.values[drawn]};
  return ranges_;
}

bool ValueSampler::meets_rules(VariableId id, Wide number) {
  const Variable& variable = model_.variables[id];
  state_.values[id] = narrow(number);
  const auto holds = [&](const Condition& hint) {
    return hint.is_known_before(id + 1) ? hint.holds(state_.values)
                                        : hint.can_hold(ranges_after(id));
  };
  const auto fits = [&](std::size_t index) {
    const std::optional<Expression>& term = model_.totals[index].term;
    return !term || term->variable() == id ||
           !(room_in_sum(index, term->range(model_.ranges)) & term->range(ranges_after(id)))
                .empty();
  };
  return std::ranges::all_of(variable.hints, holds) && std::ranges::all_of(variable.totals, fits) &&
         std::ranges::all_of(variable.later_totals, fits) && meets_summaries(id) &&
         (variable.lookups.empty() || !variable.is_integer() ||
          meets_lookups(id, state_.lookup_key(id, {})));
}

std::optional<std::int64_t> ValueSampler::draw_number(VariableId id, bool is_retry) {
  const Variable& variable = model_.variables[id];
  Interval range = state_.evaluate(variable.bounds) & kInt64;
  if (variable.type == Type::word) range = range & Interval{0, kMaxInputBytes};
  if (variable.loop) range = range & allowed_at(id, state_.values[*variable.loop]);
  range = aim_at_summaries(id, apply_bounds(id, range) & state_.in_order(id));
  if (range.empty()) return std::nullopt;
  if (!plans_[id].empty()) {
    const std::int64_t planned = plans_[id][state_.values[*variable.loop] - 1];
    if (variable.is_edge_end) return is_retry ? draw_other_end(id, range) : planned;
    if (variable.is_coordinate)
      return range.contains(planned) ? std::optional(planned) : std::nullopt;
    const bool keep = !is_retry || variable.distinct || variable.order || variable.is_parent;
    if (keep && range.contains(planned) && meets_rules(id, planned) && state_.allows(id, {}))
      return planned;
    if (const auto near = keep ? nearest_allowed(id, planned, range, 0) : std::nullopt) return near;
  }
  const ValueStyle style = is_retry ? ValueStyle() : style_of(id);
  const Interval whole_range = range;
  for (int i = 0; i < kTries; ++i) {
    range =
        i < kTries / 3 ? leave_room_for_order(id, wished_range(id, whole_range, 1)) : whole_range;
    // When the sizes under the cap are used up, a distinct one need be only a little larger.
    if (variable.is_size && variable.distinct && i >= kTries / 2 && i < kTries - 2) {
      const Wide least = std::clamp<Wide>(0, range.low, range.high);
      range = range & Interval{least, least + size_.cap + 8 * state_.values[*variable.loop]};
    }
    const ValueStyle plain{.spread = i % 2 == 0 ? Spread::magnitudes : Spread::uniform};
    Wide number =
        variable.is_size && i < kTries / 2
            ? draw_size(id, range)
            : draw_value(random_, i == 0 ? style : plain, narrow(range.low), narrow(range.high));
    if (i == 0 && takes_limit(id)) number = -range.low > range.high ? range.low : range.high;
    if (i == 0 && size_.extreme && variable.limits_a_size && !variable.is_size)
      number = std::clamp<Wide>(size_.cap, number, range.high);
    if (i < 2) number = wished_value(id, range).value_or(narrow(number));
    number = meet_divisibility(id, number, range);
    if (const auto near = nearest_allowed(id, number, range, i)) return near;
    // A rule such as n*m <= 1e5 holds up to some value, and bugs are often found at that value.
    const auto meets = [&](Wide other) { return meets_rules(id, other); };
    if (!meets(number)) {
      const Wide anchor = std::clamp<Wide>(0, range.low, range.high);
      if (!meets(anchor) && (!meets(range.high) || variable.is_size)) {
        // A size takes the nearest that fits, such as the next even one.
        if (number == range.high || !meets(++number)) continue;
      } else {
        number = last_good(meets(anchor) ? anchor : range.high, number, meets);
      }
    }
    state_.values[id] = narrow(number);
    if (!variable.is_numeric || state_.allows(id, {})) return narrow(number);
  }
  if (variable.may_repeat && whole_range.contains(*variable.may_repeat)) return variable.may_repeat;
  return std::nullopt;
}

std::string ValueSampler::draw_word(VariableId id, const ValueStyle& style, std::size_t length) {
  if (model_.variables[id].balanced) {
    const BracketLetters letters(model_.variables[id].alphabet);
    // With an odd length no word is balanced, and the caller refuses this one.
    if (letters.others.empty() && length % 2 == 1) return std::string(length, letters.opening[0]);
    return draw_balanced(random_, letters, length);
  }
  std::string_view all_letters = state_.alphabet_of(id);
  // With no letter to draw, the caller refuses any word.
  if (all_letters.find_first_not_of(' ') == all_letters.npos)
    all_letters = model_.variables[id].alphabet;
  // With too few letters for a word, the caller refuses this one.
  const bool is_distinct =
      model_.variables[id].has_distinct_letters && length <= all_letters.size();
  std::string alphabet = wished_letters(all_letters);
  if (is_distinct && alphabet.size() < length) alphabet = all_letters;
  std::string word(length, '\0');
  for (std::size_t i = 0; i < length && model_.variables[id].grid; ++i)
    word[i] = static_cast<char>(state_.fixed_cell(id, narrow(i + 1)).value_or('\0'));
  std::vector<std::int64_t> letters = draw_values(random_, style, 0, std::ssize(alphabet) - 1,
                                                  std::ranges::count(word, '\0'), is_distinct);
  for (std::int64_t& letter : letters) letter = alphabet[letter];
  meet_counts(id, letters, [&] { return random_.pick(alphabet); });
  meet_rules_at_letters(id, letters);
  for (auto next = letters.begin(); char& letter : word) {
    if (letter == '\0') letter = static_cast<char>(*next++);
  }
  while (word.starts_with(' ')) word.front() = random_.pick(alphabet);
  while (word.ends_with(' ')) word.back() = random_.pick(alphabet);
  return word;
}

std::optional<std::string> ValueSampler::draw(VariableId id, bool is_retry) {
  const Variable& variable = model_.variables[id];
  if (!variable.lookups.empty()) scan_allowance_ += kScannedPerValue;
  if (needs_earlier_value(id)) return draw_earlier_value(id, is_retry);
  std::int64_t& number = state_.values[id];
  if (variable.type == Type::integer || variable.type == Type::real) {
    const std::optional<std::int64_t> given = state_.given_number(id);
    const std::optional<std::int64_t> drawn = given ? given : draw_number(id, is_retry);
    if (!drawn || (given && !state_.in_order(id).contains(*given))) return std::nullopt;
    number = *drawn;
    if (!given && !variable.distinct && !variable.order && !variable.is_edge_end &&
        !variable.is_coordinate && !variable.is_parent && !variable.totals.empty() &&
        !is_fixed_element(id)) {
      const Interval range = state_.evaluate(variable.bounds);
      meet_counts(id, {&number, 1},
                  [&] { return random_.between(narrow(range.low), narrow(range.high)); });
      if (!range.contains(number)) return std::nullopt;
    }
    keep_planned_sum(id);
    return state_.allows(id, {}) ? std::optional(variable.print(number)) : std::nullopt;
  }
  for (int i = 0; i < kTries; ++i) {
    const ValueStyle style = is_retry || i > 0 ? ValueStyle() : style_of(id);
    std::string text;
    if (variable.type == Type::word) {
      const std::optional<std::int64_t> length = draw_number(id, is_retry);
      if (!length) return std::nullopt;
      number = *length;
      text = draw_word(id, style, number);
      for (std::size_t at = 0; at < text.size() && variable.grid; ++at)
        text[at] = static_cast<char>(state_.given_cell(id, narrow(at + 1)).value_or(text[at]));
      // A reader drops the spaces at both ends of a line, and symmetry may have put one there.
      if (text.starts_with(' ') || text.ends_with(' ')) continue;
    } else if (variable.type == Type::set) {
      text = draw_member(id, style, i < 2 * kTries / 3);
      if (variable.is_numeric && !is_allowed_member(id, *parse_scaled(text))) continue;
    } else {
      const auto [low, high] = state_.big_bounds(id);
      text = draw_big_integer(random_, size_, low, high);
    }
    if ((variable.is_integer() || meets_lookups(id, text)) && state_.allows(id, text)) return text;
  }
  return std::nullopt;
}

}  // namespace refute::format
