#include "gen/format/listing_writer.h"

#include <algorithm>
#include <utility>

#include "gen/brackets.h"
#include "gen/format/decimal.h"
#include "gen/format/plain_text.h"
#include "gen/format/polygon.h"
#include "gen/text.h"

namespace refute::format {
namespace {

constexpr std::size_t kMaxListedBytes = 4096;

std::optional<VariableId> find_test_count(const Model& model) {
  for (const Step& step : model.steps) {
    if (step.action != Action::loop || step.loop.kind != AxisKind::tests) continue;
    return step.loop.rounds.exact ? step.loop.rounds.low.variable() : step.loop.position;
  }
  return std::nullopt;
}

}  // namespace

Wide nth_simplest(Interval range, Wide index) {
  if (range.low >= 0) return range.low + index;
  if (range.high <= 0) return range.high - index;
  const Wide on_both_sides = std::min(range.high, -range.low);
  if (index <= 2 * on_both_sides) return index % 2 == 1 ? (index + 1) / 2 : -index / 2;
  return range.high > on_both_sides ? index - on_both_sides : on_both_sides - index;
}

std::vector<std::string_view> different_members(const Variable& set) {
  std::vector<std::string_view> members;
  for (const std::string& member : set.members) {
    if (std::ranges::count(members, member) == 0) members.emplace_back(member);
  }
  return members;
}

ListingWriter::ListingWriter(const Model& model, ChoiceTree& choices)
    : model_(model),
      choices_(choices),
      state_(model),
      test_count_(find_test_count(model)),
      ranges_(model.has_exact_hints ? model.ranges : model.declared_ranges) {
  for (const Variable& variable : model.variables) members_.push_back(different_members(variable));
}

Interval ListingWriter::range_of(VariableId id) const {
  const Variable& variable = model_.variables[id];
  if (variable.type != Type::position) return ranges_[id];
  return {variable.rounds.low.range(ranges_).low, variable.bounds.high.range(ranges_).high};
}

bool ListingWriter::write_input(Widths widths, Widths widths_before) {
  widths_ = widths;
  widths_before_ = widths_before;
  text_.clear();
  loops_.clear();
  steps_taken_ = 0;
  std::ranges::fill(state_.totals, 0);
  return write(model_.steps);
}

bool ListingWriter::write(const Steps& steps) {
  return std::ranges::all_of(steps, [&](const Step& step) { return write(step); });
}

bool ListingWriter::write(const Step& step) {
  is_stuck_ |= ++steps_taken_ > 4 * kMaxListedBytes || text_.size() > kMaxListedBytes;
  if (is_stuck_) return false;
  switch (step.action) {
    case Action::value:
      return write_value(step);
    case Action::fixed:
      state_.record_fixed(step);
      add_word(text_, step, step.origin.text);
      return true;
    case Action::line_end:
      text_ += '\n';
      return true;
    case Action::loop:
      return write_loop(step);
    case Action::choice: {
      const Wide count = step.bodies.size();
      const std::optional<Wide> line = choices_.choose({{}, count, count, count});
      return line && write(step.bodies[static_cast<std::size_t>(*line)]);
    }
    case Action::derive:
      return state_.derive(step.id);
    case Action::condition:
      return step.condition.holds(state_.values);
    default:
      return state_.allowed(step.id).contains(std::exchange(state_.totals[step.id], 0));
  }
}

std::optional<Wide> ListingWriter::choose(ChoiceSubject subject, Wide count) {
  const Variable& variable = model_.variables[subject.variable];
  const auto allowed = [&](Widths widths) {
    if (counts_tests(subject.variable)) return widths.tests;
    // Counts often start at 2 or 3. An index should then still reach every place.
    if (variable.index_of && count <= widths.values + 2) return count;
    // The earlier rounds may have taken the simplest values.
    return widths.values + (variable.distinct ? state_.values[*variable.loop] - 1 : 0);
  };
  return choices_.choose({subject, count, allowed(widths_), allowed(widths_before_)});
}

bool ListingWriter::choose_number(VariableId id, Interval range) {
  const std::optional<Wide> index = choose({id}, range.high - range.low + 1);
  if (index) state_.values[id] = narrow(nth_simplest(range, *index));
  return index.has_value();
}

// What a total may be just after this value of the variable, given what its later values can add.
Interval ListingWriter::room_in_total(std::size_t index, VariableId id) const {
  const Total& total = model_.totals[index];
  const Variable& variable = model_.variables[id];
  Interval term = total.term ? total.term->range(ranges_)
                             : Interval{0, variable.type == Type::word ? ranges_[id].high : 1};
  Wide ahead = 0;
  for (std::size_t depth = total.depth; depth < loops_.size(); ++depth) {
    const Wide left = loops_[depth].rounds - state_.values[loops_[depth].position];
    if (left > 0) ahead = depth + 1 == loops_.size() && ahead == 0 ? left : kHuge;
  }
  const bool is_in_each_round =
      variable.loop && model_.variables[*variable.loop].block == variable.block;
  if (ahead == kHuge || !is_in_each_round) {
    term = {std::min<Wide>(term.low, 0), std::max<Wide>(term.high, 0)};
  }
  const Interval allowed = state_.allowed(index);
  return {allowed.low - times(ahead, term.high), allowed.high - times(ahead, term.low)};
}

Interval ListingWriter::candidates(VariableId id) {
  const Variable& variable = model_.variables[id];
  if (const std::optional<std::int64_t> given = state_.given_number(id)) return {*given, *given};
  Interval range = state_.evaluate(variable.bounds) & ranges_[id] & state_.in_order(id);
  if (variable.type == Type::word) range.low = std::max<Wide>(range.low, 0);
  for (const Condition& hint : variable.hints) {
    if (!model_.has_exact_hints || !hint.is_solved_for(id)) continue;
    const Wide other = state_.evaluate(hint.right);
    range = range & solutions(hint.relation, {other, other});
  }
  for (const std::size_t index : variable.totals) {
    const std::optional<Expression>& term = model_.totals[index].term;
    if (!term || term->variable() != id) continue;
    const Interval room = room_in_total(index, id);
    range = range & Interval{room.low - state_.totals[index], room.high - state_.totals[index]};
  }
  return range;
}

bool ListingWriter::can_meet_rules(VariableId id) {
  const Variable& variable = model_.variables[id];
  const auto can_hold = [&](const Condition& hint) {
    if (hint.is_known_before(id + 1)) return hint.holds(state_.values);
    known_ranges_ = ranges_;
    for (VariableId known = 0; known <= id; ++known) {
      known_ranges_[known] = {state_.values[known], state_.values[known]};
    }
    return hint.can_hold(known_ranges_);
  };
  const auto has_room = [&](std::size_t index) {
    return room_in_total(index, id).contains(state_.totals[index]);
  };
  return (!model_.has_exact_hints || std::ranges::all_of(variable.hints, can_hold)) &&
         std::ranges::all_of(variable.totals, has_room);
}

bool ListingWriter::write_letters(VariableId id) {
  const std::string_view alphabet = state_.alphabet_of(id);
  const std::int64_t length = state_.values[id];
  is_stuck_ |= length > std::int64_t{kMaxListedBytes};
  OpenBrackets open;
  for (std::int64_t i = 0; i < length && !is_stuck_; ++i, ++steps_taken_) {
    if (const std::optional<std::int64_t> given = state_.given_cell(id, i + 1)) {
      text_ += static_cast<char>(*given);
    } else if (const std::optional<Wide> letter = choose({id, true}, alphabet.size())) {
      text_ += alphabet[static_cast<std::size_t>(*letter)];
    } else {
      return false;
    }
    const auto letters_left = static_cast<std::size_t>(length - 1 - i);
    if (model_.variables[id].balanced && (!open.add(text_.back()) || open.count() > letters_left))
      return false;
    if (model_.variables[id].has_distinct_letters &&
        repeats_a_letter(std::string_view(text_).substr(text_.size() - 1 - i)))
      return false;
    if (text_.back() == ' ' && (i == 0 || i == length - 1)) return false;
  }
  return !is_stuck_;
}

bool ListingWriter::write_value(const Step& step) {
  const VariableId id = step.id;
  const Variable& variable = model_.variables[id];
  is_stuck_ |= variable.type == Type::big_integer;
  if (is_stuck_ || (variable.type != Type::set && !choose_number(id, candidates(id)))) return false;
  if (variable.type != Type::word || state_.values[id] > 0) start_word(text_, step);
  const std::size_t start = text_.size();
  if (variable.type == Type::word) {
    if (!write_letters(id)) return false;
  } else if (variable.type == Type::set) {
    const std::optional<Wide> index = choose({id}, members_[id].size());
    if (!index) return false;
    const std::string_view member = members_[id][static_cast<std::size_t>(*index)];
    state_.values[id] = variable.is_numeric ? narrow(*parse_scaled(member)) : 0;
    text_ += member;
  } else {
    text_ += variable.print(state_.values[id]);
  }
  const std::string_view word = std::string_view(text_).substr(start);
  if (!state_.allows(id, word)) return false;
  state_.record(id, word);
  return choices_.is_replaying() || can_meet_rules(id);
}

// Whether a reader would take the text from `start` on for one more, new round.
bool ListingWriter::is_new_round(const Loop& loop, std::size_t start,
                                 FirstRounds<std::string>& records) const {
  const std::string_view round = std::string_view(text_).substr(start);
  return loop.continues_with(round) &&
         (!loop.distinct ||
          records.is_new(with_single_spaces(round), state_.values[loop.position]));
}

bool ListingWriter::write_loop(const Step& step) {
  const Loop& loop = step.loop;
  const Interval allowed = state_.evaluate(loop.rounds) & Interval{0, kInt64.high};
  if (allowed.empty() || (!loop.rounds.exact && !choose_number(loop.position, allowed))) {
    return false;
  }
  const Wide rounds = loop.rounds.exact ? allowed.low : state_.values[loop.position];
  loops_.push_back({loop.position, rounds});
  state_.start_loop(step);
  FirstRounds<std::string> records;
  std::vector<Edge> pairs;  // edges or corners
  const auto breaks_rules = [&](const GraphRules& rules) {
    return check_graph(rules, narrow(state_.evaluate(loop.graph->vertices)), pairs).has_value();
  };
  for (std::int64_t round = 1; round <= rounds; ++round) {
    const std::size_t start = text_.size();
    state_.values[loop.position] = round;
    if (!write(step.bodies[0]) || !is_new_round(loop, start, records)) return false;
    if (loop.polygon) {
      pairs.emplace_back(state_.values[loop.polygon->x], state_.values[loop.polygon->y]);
      // The first corners of a convex polygon make one too.
      if (round >= 3 && find_bad_corner(pairs)) return false;
    }
    if (!loop.graph) continue;
    pairs.emplace_back(state_.values[loop.position + 1], state_.values[loop.position + 2]);
    if (choices_.is_replaying()) continue;
    GraphRules so_far = state_.graph_rules(*loop.graph);
    // Later edges can still meet these rules.
    if (round < rounds) {
      so_far.connected = false;
      so_far.path.reset();
    }
    steps_taken_ += pairs.size();
    if (breaks_rules(so_far)) return false;
  }
  if (loop.graph && rounds == 0 && breaks_rules(state_.graph_rules(*loop.graph))) return false;
  loops_.pop_back();
  if (loop.ending == Ending::sentinel) add_word(text_, step, loop.sentinel + '\n');
  return true;
}

}  // namespace refute::format
