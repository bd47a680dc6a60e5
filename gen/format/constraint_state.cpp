#include "gen/format/constraint_state.h"

#include "gen/brackets.h"
#include "gen/format/decimal.h"
#include "gen/primes.h"
#include "gen/random.h"
#include "gen/text.h"

namespace refute::format {

void ConstraintState::start_loop(const Step& loop) {
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value) continue;
    const Variable& variable = model_.variables[step.id];
    if (!variable.distinct && !variable.order && !variable.may_repeat) continue;
    History& history = histories_[step.id];
    history.numbers = {};
    history.words = {};
    history.round = 0;
  }
  const VariableId position = loop.loop.position;
  for (const std::size_t index : model_.variables[position].restarts) {
    tallies[index].reset();
    if (model_.derived[index].how != Derivation::subscript) continue;
    // A new row of a grid keeps the rows before it.
    const VariableId outer = model_.derived[index].loop;
    cells_[index].resize(outer == position ? 0 : values[outer] - 1);
  }
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    if (model_.keys[index].loop == position) keys_[index] = {};
  }
}

GraphRules ConstraintState::graph_rules(const Graph& graph) const {
  const auto value_of = [&](const std::optional<Expression>& expression) {
    return expression ? std::optional(narrow(evaluate(*expression))) : std::nullopt;
  };
  GraphRules rules = graph.rules;
  rules.root = value_of(graph.root);
  rules.max_degree = value_of(graph.max_degree);
  if (graph.path) rules.path = {value_of(graph.path->from), value_of(graph.path->to)};
  return rules;
}

Wide ConstraintState::first_child(VariableId id) const {
  const Variable& parent = model_.variables[id];
  return evaluate(parent.bounds.high) - evaluate(model_.variables[*parent.loop].rounds.low) + 1;
}

std::int64_t ConstraintState::round_of_parent(VariableId id) const {
  return narrow(values[id] - first_child(id) + 1);
}

std::string_view ConstraintState::find_cycle(VariableId id) {
  const Variable& variable = model_.variables[id];
  const Wide roots = first_child(id) - evaluate(variable.bounds.low);
  if (roots < 0) return ", but its range has fewer vertices than there are parents";
  const std::int64_t round = values[*variable.loop];
  const std::int64_t parent = round_of_parent(id);
  if (!histories_[id].parents.closes_cycle(round, parent, roots == 0)) return {};
  return parent == round && roots == 0 ? ", so a second vertex is a root"
                                       : ", so the parents form a cycle";
}

Interval ConstraintState::in_order(VariableId id) {
  const Variable& variable = model_.variables[id];
  if (!variable.order) return {};
  History& history = histories_[id];
  const std::int64_t round = values[*variable.loop];
  if (round != history.round) history.previous = history.latest;
  history.round = round;
  return round == 1 ? Interval() : solutions(*variable.order, {history.previous, history.previous});
}

std::string_view ConstraintState::alphabet_of(VariableId id) const {
  const Variable& word = model_.variables[id];
  if (!word.first_letters) return word.alphabet;
  const Wide count = std::clamp<Wide>(evaluate(*word.first_letters), 0, word.alphabet.size());
  return std::string_view(word.alphabet).substr(0, narrow(count));
}

std::pair<std::string, std::string> ConstraintState::big_bounds(VariableId id) const {
  const Variable& variable = model_.variables[id];
  std::string low = variable.members[0];
  std::string high = variable.members[1];
  const auto is_less = [](std::string_view a, std::string_view b) {
    return std::is_lt(compare_integers(a, b));
  };
  for (const auto [relation, earlier] : variable.comparisons) {
    const Interval differences = solutions(relation, {0, 0});
    const auto moved_by = [&text = histories_[earlier].text](Wide difference) {
      return add_integers(text, std::to_string(narrow(difference)));
    };
    if (differences.low >= 0) low = std::max(low, moved_by(differences.low), is_less);
    if (differences.high <= 0) high = std::min(high, moved_by(differences.high), is_less);
  }
  return {low, high};
}

std::optional<std::int64_t> ConstraintState::fixed_cell(VariableId id, std::int64_t column) const {
  const std::optional<Grid>& grid = model_.variables[id].grid;
  if (!grid) return std::nullopt;
  const std::int64_t row = values[grid->row];
  for (const FixedCell& cell : grid->cells) {
    if (evaluate(cell.row) == row && evaluate(cell.column) == column) return cell.content;
  }
  if (grid->border &&
      (row == 1 || column == 1 || row == evaluate(grid->height) || column == evaluate(grid->width)))
    return grid->border;
  return column == row ? grid->diagonal : std::nullopt;
}

std::optional<std::int64_t> ConstraintState::given_cell(VariableId id, std::int64_t column) const {
  const std::optional<Grid>& grid = model_.variables[id].grid;
  if (!grid) return std::nullopt;
  const std::int64_t row = values[grid->row];
  if (column >= row || !grid->is_symmetric) return fixed_cell(id, column);
  return histories_[id].rows_from_diagonal[column - 1][row - column];
}

std::optional<std::int64_t> ConstraintState::given_number(VariableId id) const {
  const Variable& variable = model_.variables[id];
  if (!variable.grid || variable.type == Type::word) return std::nullopt;
  return given_cell(id, values[*variable.loop]);
}

void ConstraintState::keep_cell(VariableId id, std::int64_t column, std::int64_t cell) {
  const std::int64_t row = values[model_.variables[id].grid->row];
  if (column < row) return;
  Rows& rows = histories_[id].rows_from_diagonal;
  rows.resize(row);
  rows.back().resize(column - row);
  rows.back().push_back(cell);
}

bool ConstraintState::is_new_key(std::size_t index, VariableId id, std::string_view text) {
  const Key& key = model_.keys[index];
  std::string bytes;
  for (const Expression& number : key.numbers) {
    const Wide value = evaluate(number);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  for (const VariableId word : key.words)
    bytes.append(word == id ? text : histories_[word].text) += '\n';
  // One number stands for the rounds of all the loops that the key spans.
  std::uint64_t round = 0;
  for (auto loop = model_.variables[id].loop; loop >= key.loop;
       loop = model_.variables[*loop].loop) {
    round = scramble(round) + static_cast<std::uint64_t>(values[*loop]);
  }
  return keys_[index].is_new(std::move(bytes), static_cast<std::int64_t>(round));
}

std::string_view ConstraintState::find_fault(VariableId id, std::string_view text) {
  const Variable& variable = model_.variables[id];
  if (variable.prime && !is_prime(values[id])) return ", not a prime";
  if (variable.balanced && !is_balanced(text)) return ", not balanced";
  if (variable.has_distinct_letters && repeats_a_letter(text)) return ", which has a letter twice";
  if (variable.first_letters &&
      text.find_first_of(std::string_view(variable.alphabet).substr(alphabet_of(id).size())) !=
          text.npos)
    return ", with a letter after the first ones";
  if (const std::string_view cycle = variable.is_parent ? find_cycle(id) : ""; !cycle.empty())
    return cycle;
  for (const auto [relation, earlier] : variable.comparisons) {
    if (relation == Relation::unequal && text == histories_[earlier].text)
      return ", the same as the other word";
  }
  if (variable.type == Type::big_integer && !variable.comparisons.empty()) {
    const auto [low, high] = big_bounds(id);
    if (std::is_lt(compare_integers(text, low))) return ", too small a number";
    if (std::is_gt(compare_integers(text, high))) return ", too large a number";
  }
  for (const std::size_t index : variable.keys) {
    if (!is_new_key(index, id, text)) return ", which repeats a value that must be distinct";
  }
  if (!variable.distinct && (!variable.may_repeat || variable.may_repeat == values[id])) return {};
  const std::int64_t round = values[*variable.loop];
  const bool is_new = variable.is_numeric ? histories_[id].numbers.is_new(values[id], round)
                                          : histories_[id].words.is_new(std::string(text), round);
  return is_new ? "" : " a second time";
}

void ConstraintState::feed(std::size_t index, VariableId id, std::string_view text) {
  const Variable& variable = model_.variables[id];
  const Derived& derived = model_.derived[index];
  const auto keep_at_position = [&](std::vector<std::int64_t>& elements) {
    elements.resize(values[*variable.loop]);
    elements.back() = values[id];
  };
  if (derived.how == Derivation::element) return keep_at_position(histories_[id].elements);
  if (derived.how == Derivation::subscript) {
    cells_[index].resize(derived.places.size() == 1 ? 1 : values[derived.loop]);
    if (variable.type != Type::word) return keep_at_position(cells_[index].back());
    return cells_[index].back().assign(text.begin(), text.end());
  }
  if (derived.keeps_values()) counts_of(index).add(lookup_key(id, text));
  tallies[index] = tally_with(index, values[id]);
}

void ConstraintState::record(VariableId id, std::string_view text) {
  const Variable& variable = model_.variables[id];
  histories_[id].latest = values[id];
  for (const std::size_t index : variable.totals) {
    const Total& total = model_.totals[index];
    if (total.term) {
      totals[index] = std::clamp(totals[index] + evaluate(*total.term), -kHuge, kHuge);
    } else if (variable.type == Type::word) {
      totals[index] += std::ranges::count(text, total.counted);
    } else if (values[id] == total.counted) {
      ++totals[index];
    }
  }
  for (const std::size_t index : variable.feeds) feed(index, id, text);
  if (variable.is_parent) histories_[id].parents.set(values[*variable.loop], round_of_parent(id));
  if (variable.is_compared) histories_[id].text = text;
  if (!variable.grid || !variable.grid->is_symmetric) return;
  if (variable.type != Type::word) return keep_cell(id, values[*variable.loop], values[id]);
  for (std::int64_t i = 0; i < std::ssize(text); ++i) keep_cell(id, i + 1, text[i]);
}

void ConstraintState::record_fixed(const Step& word) {
  if (!word.tag) return;
  for (const std::size_t index : model_.tags[*word.tag].feeds)
    tallies[index] = tally_with(index, 0);
}

Wide ConstraintState::tally_with(std::size_t index, Wide value) const {
  const std::optional<Wide> so_far = tallies[index];
  switch (model_.derived[index].how) {
    case Derivation::sum:
      return so_far.value_or(0) + value;
    case Derivation::count:
    case Derivation::distinct_count:
    case Derivation::value_count:
      return so_far.value_or(0) + 1;
    case Derivation::min:
      return std::min(so_far.value_or(value), value);
    case Derivation::max:
      return std::max(so_far.value_or(value), value);
    default:
      return value;
  }
}

ValueCounts& ConstraintState::counts_of(std::size_t index) {
  counts_[index].keep_first(static_cast<std::size_t>(tallies[index].value_or(0)));
  return counts_[index];
}

std::string ConstraintState::lookup_key(VariableId id, std::string_view text) const {
  return model_.variables[id].is_numeric ? std::to_string(values[id]) : std::string(text);
}

std::optional<std::int64_t> ConstraintState::cell_of(std::size_t index) const {
  const std::vector<Expression>& places = model_.derived[index].places;
  const Rows& rows = cells_[index];
  const std::int64_t row = places.size() == 1 ? 1 : narrow(evaluate(places.front()));
  const std::int64_t column = narrow(evaluate(places.back()));
  if (row < 1 || row > std::ssize(rows) || column < 1 || column > std::ssize(rows[row - 1]))
    return std::nullopt;
  return rows[row - 1][column - 1];
}

bool ConstraintState::derive(std::size_t index) {
  const Derived& derived = model_.derived[index];
  Wide value = tallies[index].value_or(0);
  if (derived.how == Derivation::element)
    value = histories_[derived.sources[0]].elements[values[derived.position] - 1];
  if (derived.how == Derivation::value_count)
    value = counts_of(index).count(lookup_key(derived.wanted, histories_[derived.wanted].text));
  if (derived.how == Derivation::distinct_count) value = counts_of(index).different();
  if (derived.how == Derivation::subscript) {
    const std::optional<std::int64_t> cell = cell_of(index);
    if (!cell) return false;
    value = *cell;
  }
  values[derived.variable] = narrow(value);
  return kInt64.contains(value);
}

const Variable* ConstraintState::incomplete_permutation(const Step& loop,
                                                        std::int64_t rounds) const {
  for (const Step& step : loop.bodies[0]) {
    if (step.action != Action::value || !model_.variables[step.id].permutation) continue;
    const Interval bounds = evaluate(model_.variables[step.id].bounds);
    if (rounds > 0 && rounds < bounds.high - bounds.low + 1) return &model_.variables[step.id];
  }
  return nullptr;
}

Interval ConstraintState::allowed(std::size_t total) const {
  const Wide limit = evaluate(model_.totals[total].limit);
  return solutions(model_.totals[total].relation, {limit, limit});
}

}  // namespace refute::format
