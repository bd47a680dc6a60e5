#include "gen/format/drawer.h"

#include <cmath>

#include "gen/format/decimal.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// The number nearest to `bad` that passes, if those from `good` to some point do.
Wide last_good(Wide good, Wide bad, auto passes) {
  while (good - bad > 1 || bad - good > 1) {
    const Wide middle = (good + bad) / 2;
    (passes(middle) ? good : bad) = middle;
  }
  return good;
}

bool is_direct(const Condition& hint, VariableId id) {
  return hint.left.variable() == id && hint.right.is_known_before(id);
}

}  // namespace

Drawer::Drawer(const Model& model, Ledger& ledger, Random& random, Size size)
    : model_(model),
      ledger_(ledger),
      random_(random),
      size_(size),
      keeps_styles_(size.extreme || random.chance(0.7)),
      shared_style_(draw_style(random, size)),
      plans_(model.variables.size()) {
  size_.cap = std::clamp<std::uint64_t>(size.cap, 1, kMaxInputBytes);
  // With one style for all, a query asks for a value that the array holds.
  const double sharing = size.extreme ? 0.1 : 0.45 * static_cast<double>(random.below(3));
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    styles_.push_back(random.chance(sharing) ? shared_style_ : draw_style(random, size));
  }
}

Style Drawer::style_of(VariableId id) {
  return keeps_styles_ ? styles_[id] : draw_style(random_, size_);
}

std::optional<std::int64_t> Drawer::start_loop(const Step& loop) {
  const Interval allowed = ledger_.evaluate(loop.loop.rounds) & Interval{0, kMaxInputBytes};
  if (allowed.empty()) return std::nullopt;
  const std::int64_t rounds =
      loop.loop.rounds.exact ? narrow(allowed.low) : draw_size(loop.loop.position, allowed);
  plan(loop, rounds);
  if (loop.loop.graph && !plan_graph(loop.loop, rounds)) return std::nullopt;
  loops_.push_back({loop.loop.position, rounds});
  return rounds;
}

void Drawer::plan(const Step& loop, std::int64_t rounds) {
  const VariableId position = loop.loop.position;
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value || (loop.loop.graph && step.id <= position + 2)) continue;
    const Variable& variable = model_.variables[step.id];
    std::vector<std::int64_t>& values = plans_[step.id];
    values.clear();
    if ((variable.type != Type::integer && variable.type != Type::real) || variable.is_size ||
        !variable.bounds.low.is_known_before(position) ||
        !variable.bounds.high.is_known_before(position)) {
      continue;
    }
    const Interval range = ledger_.evaluate(variable.bounds) & model_.ranges[step.id] & kInt64;
    if (range.empty() || (variable.distinct && range.high - range.low + 1 < rounds)) continue;
    Style style = style_of(step.id);
    if (variable.order) {
      style.pattern =
          *variable.order >= Relation::at_least ? Pattern::ascending : Pattern::descending;
    }
    values = draw_values(random_, style, narrow(range.low), narrow(range.high), rounds,
                         variable.distinct);
  }
}

bool Drawer::plan_graph(const Loop& loop, std::int64_t rounds) {
  const auto edges =
      draw_graph(random_, *loop.graph, narrow(ledger_.evaluate(loop.vertices)), rounds);
  if (!edges) return false;
  const std::int64_t base =
      narrow(ledger_.evaluate(model_.variables[loop.position + 1].bounds.low));
  plans_[loop.position + 1].clear();
  plans_[loop.position + 2].clear();
  for (const auto& [from, to] : *edges) {
    plans_[loop.position + 1].push_back(from + base);
    plans_[loop.position + 2].push_back(to + base);
  }
  return true;
}

std::size_t Drawer::choose(const Step& choice, bool afresh) {
  const auto last = static_cast<std::int64_t>(choice.bodies.size() - 1);
  if (afresh || loops_.empty()) return random_.between<std::int64_t>(0, last);
  const auto [position, rounds] = loops_.back();
  const Style& style = styles_[position];
  // All the updates first and then all the queries, or the other way round.
  const std::int64_t phase = (ledger_.values[position] - 1) * (last + 1) / rounds;
  if (style.pattern == Pattern::ascending) return phase;
  if (style.pattern == Pattern::descending) return last - phase;
  const bool is_biased =
      style.spread == Spread::skewed || (size_.extreme && style.spread == Spread::few);
  return draw_value(random_, is_biased ? style : Style(), 0, last);
}

// What `range` leaves after the rules that can be solved for the variable.
Interval Drawer::apply_bounds(VariableId id, Interval range) {
  for (const Condition& hint : model_.variables[id].hints) {
    if (!is_direct(hint, id)) continue;
    const Wide other = ledger_.evaluate(hint.right);
    range = range & solutions(hint.relation, {other, other});
  }
  for (const std::size_t index : model_.variables[id].totals) {
    const std::optional<Expression>& term = model_.totals[index].term;
    if (term && term->variable() == id) range = range & room_in_sum(index, range);
  }
  return range;
}

// What each variable may be, now that those up to `id` are drawn.
std::span<const Interval> Drawer::ranges_after(VariableId id) {
  ranges_ = model_.ranges;
  for (VariableId drawn = 0; drawn <= id; ++drawn)
    ranges_[drawn] = {ledger_.values[drawn], ledger_.values[drawn]};
  return ranges_;
}

bool Drawer::meets_rules(VariableId id, Wide number) {
  const Variable& variable = model_.variables[id];
  ledger_.values[id] = narrow(number);
  const auto holds = [&](const Condition& hint) {
    const bool is_known = hint.left.is_known_before(id + 1) && hint.right.is_known_before(id + 1);
    return is_known ? hint.holds(ledger_.values) : hint.can_hold(ranges_after(id));
  };
  const auto fits = [&](std::size_t index) {
    const std::optional<Expression>& term = model_.totals[index].term;
    return !term || term->variable() == id ||
           !(room_in_sum(index, term->range(model_.ranges)) & term->range(ranges_after(id)))
                .empty();
  };
  return std::all_of(variable.hints.begin(), variable.hints.end(), holds) &&
         std::all_of(variable.totals.begin(), variable.totals.end(), fits) &&
         std::all_of(variable.later_totals.begin(), variable.later_totals.end(), fits);
}

// Sizes that nest share the room. This one takes as much as those inside it, all, or little.
Interval Drawer::affordable(VariableId id, Interval range) {
  Wide room = std::max<Wide>(2 * size_.cap, 256);
  for (const Active& loop : loops_) room /= loop.rounds;
  const std::uint64_t share = random_.below(4);
  const auto fits = [&](Wide number) {
    for (const std::vector<Expression>& counts : model_.variables[id].volumes) {
      Wide volume = 1;
      for (const Expression& count : counts) {
        for (const VariableId later : count.variables()) {
          if (later < id) continue;
          const Interval own = model_.ranges[later];
          const Wide guess = later == id || share > 1 ? number : share == 0 ? own.low : size_.cap;
          ledger_.values[later] = narrow(std::clamp(guess, own.low, std::max(own.low, own.high)));
        }
        volume = times(volume, std::max<Wide>(ledger_.evaluate(count), 1));
      }
      if (volume > room) return false;
    }
    return true;
  };
  const Wide top = std::clamp<Wide>(size_.cap, range.low, range.high);
  return {range.low, fits(top) ? top : last_good(range.low, top, fits)};
}

std::int64_t Drawer::draw_size(VariableId id, Interval range) {
  const auto [low, high] = affordable(id, range);
  // With this many vertices, edges up to the cap make a complete graph.
  const auto root = static_cast<std::int64_t>(std::sqrt(2 * static_cast<double>(size_.cap)));
  if (model_.variables[id].counts_vertices && random_.chance(0.15)) {
    return narrow(std::clamp<Wide>(root, low, high));
  }
  if (size_.extreme || random_.chance(0.3)) return narrow(high);
  return random_.chance(0.05) ? narrow(low) : random_.between(narrow(low), narrow(high));
}

std::optional<std::int64_t> Drawer::draw_number(VariableId id, bool afresh) {
  const Variable& variable = model_.variables[id];
  Interval range = ledger_.evaluate(variable.bounds) & kInt64;
  if (variable.type == Type::word) range = range & Interval{0, kMaxInputBytes};
  range = apply_bounds(id, range) & ledger_.in_order(id);
  if (range.empty()) return std::nullopt;
  if (!plans_[id].empty()) {
    const std::int64_t planned = plans_[id][ledger_.values[*variable.loop] - 1];
    if (variable.is_edge_end) return planned;
    const bool keep = !afresh || variable.distinct || variable.order;
    if (keep && range.contains(planned) && meets_rules(id, planned) && ledger_.is_new(id, {}))
      return planned;
  }
  const Style style = afresh ? Style() : style_of(id);
  for (int i = 0; i < kTries; ++i) {
    const Style plain{.spread = i % 2 == 0 ? Spread::magnitudes : Spread::uniform};
    Wide number =
        variable.is_size && i < kTries / 2
            ? draw_size(id, range)
            : draw_value(random_, i == 0 ? style : plain, narrow(range.low), narrow(range.high));
    // A rule such as n*m <= 1e5 holds up to some point, and bugs sit there.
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
    ledger_.values[id] = narrow(number);
    if (!variable.is_numeric || ledger_.is_new(id, {})) return narrow(number);
  }
  return std::nullopt;
}

std::string Drawer::draw_word(VariableId id, const Style& style, std::size_t length) {
  const std::string& alphabet = model_.variables[id].alphabet;
  std::vector<std::int64_t> letters =
      draw_values(random_, style, 0, std::ssize(alphabet) - 1, length, false);
  for (std::int64_t& letter : letters) letter = alphabet[letter];
  meet_counts(id, letters, [&] { return random_.pick(alphabet); });
  std::string word(letters.begin(), letters.end());
  while (word.starts_with(' ')) word.front() = random_.pick(alphabet);
  while (word.ends_with(' ')) word.back() = random_.pick(alphabet);
  return word;
}

std::optional<std::string> Drawer::draw(VariableId id, bool afresh) {
  const Variable& variable = model_.variables[id];
  std::int64_t& number = ledger_.values[id];
  if (variable.type == Type::integer || variable.type == Type::real) {
    const std::optional<std::int64_t> drawn = draw_number(id, afresh);
    if (!drawn) return std::nullopt;
    number = *drawn;
    if (!variable.distinct && !variable.order && !variable.is_edge_end &&
        !variable.totals.empty()) {
      const Interval range = ledger_.evaluate(variable.bounds);
      meet_counts(id, {&number, 1},
                  [&] { return random_.between(narrow(range.low), narrow(range.high)); });
      if (!range.contains(number)) return std::nullopt;
    }
    return print_scaled(number, variable.decimals);
  }
  for (int i = 0; i < kTries; ++i) {
    const Style style = afresh || i > 0 ? Style() : style_of(id);
    std::string text;
    if (variable.type == Type::word) {
      const std::optional<std::int64_t> length = draw_number(id, afresh);
      if (!length) return std::nullopt;
      number = *length;
      text = draw_word(id, style, number);
    } else if (variable.type == Type::set) {
      text = variable.members[draw_value(random_, style, 0, std::ssize(variable.members) - 1)];
      if (variable.is_numeric && !meets_rules(id, *parse_scaled(text))) continue;
    } else {
      text = draw_big_integer(random_, size_, variable.members[0], variable.members[1]);
    }
    if (ledger_.is_new(id, text)) return text;
  }
  return std::nullopt;
}

}  // namespace refute::format
