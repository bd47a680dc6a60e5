// Turns the lines and clauses of a format into steps.
#include "gen/format/model.h"

#include <fmt/format.h>

#include "gen/format/analysis.h"
#include "gen/format/derived.h"
#include "gen/format/doubts.h"
#include "gen/format/properties.h"
#include "gen/format/scope.h"
#include "gen/format/word_parts.h"
#include "gen/text.h"

namespace refute::format {
namespace {

// A repeat that states no count.
const Amount kAnyRounds{1, kMaxInputBytes, false};

bool reads_values(const Syntax& clause) {
  return clause.part == Part::value || clause.part == Part::array || clause.part == Part::joined;
}

bool is_property(const Syntax& clause) {
  return clause.part == Part::name || clause.part == Part::except || clause.part == Part::letters ||
         clause.part == Part::first_letters || clause.part == Part::path ||
         clause.part == Part::max_degree;
}

// The first clause and, if it is an array, the rules after it that hold for each element.
Clauses with_rules_on_elements(std::span<const Syntax> clauses) {
  Clauses uses = {&clauses[0]};
  if (clauses[0].part != Part::array) return uses;
  for (const Syntax& rule : clauses.subspan(1)) {
    if (reads_values(rule)) break;
    const bool can_name = rule.part == Part::condition || rule.part == Part::key;
    if (!can_name || !names_an_element(rule, clauses[0])) continue;
    refuse_summary_of(clauses[0], rule);
    uses.push_back(&rule);
  }
  return uses;
}

// A statement gives a value and its limits as `1 <= n <= 100`, which is only a rule here.
void refuse_undeclared(const Syntax& chain, const Scope& scope) {
  if (chain[2].part != Part::name || scope.look_up(chain[2].text, Lookup::any) ||
      scope.without_subscript(chain[2].text) || chain[1].text != "<=" ||
      chain[0].part == Part::name) {
    return;
  }
  refuse(chain[2].place,
         fmt::format("unknown name {}: to read a value with these limits, write `{} in {}..{}`",
                     cite(chain[2].text), chain[2].text, chain[0].text,
                     chain.size() > 4 ? chain[4].text : "LIMIT"));
}

// A statement gives several values their limits at once, as in `n, m in 1..9`.
void refuse_shared_range(std::span<const Syntax> clauses) {
  const auto value =
      std::ranges::find_if(clauses, [](const Syntax& clause) { return clause.part != Part::name; });
  if (value == clauses.begin() || is_property_name(clauses[0].text) || value == clauses.end() ||
      value->part != Part::value)
    return;
  refuse(clauses[0].place, fmt::format("each value needs its own range, as in `{} in {}, {}`",
                                       clauses[0].text, (*value)[1].text, value->text));
}

class Builder {
 public:
  Model build(const Syntax& file, const UpperLimits& lowered) {
    model_.lowered = lowered;
    add_block(file, model_.steps);
    return std::move(model_);
  }

 private:
  void add_block(const Syntax& block, Steps& steps) {
    const std::vector<Clauses> summaries = summaries_in_limits(block);
    for (std::size_t i = 0; const Syntax& line : block.children) {
      derived_.add_finished(summaries[i++], steps);
      if (line.part == Part::repeat) add_repeat(line, steps);
      if (line.part == Part::choice) add_choice(line[0], steps);
      if (line.part == Part::line) add_line(line, steps);
      if (line.part == Part::blank_line) steps.emplace_back();
    }
    const auto reads_words = [](const Step& step) {
      return is_reading(step) && step.action != Action::line_end;
    };
    if (std::ranges::none_of(steps, reads_words)) {
      refuse(block.size() > 0 ? block[0].place : block.place,
             "expected a line of input, such as `n in 1..100`");
    }
  }

  void add_line(const Syntax& line, Steps& steps) {
    if (line[0].part == Part::tree || line[0].part == Part::graph) return add_graph(line, steps);
    const std::size_t first = steps.size();
    add_clauses(line, 0, steps);
    if (std::any_of(steps.begin() + first, steps.end(), is_reading)) steps.emplace_back();
  }

  void add_clauses(const Syntax& line, std::size_t first, Steps& steps, Loop* edges = nullptr) {
    std::optional<std::size_t> last;  // the value or array that a property is about
    Clauses last_uses;
    for (std::size_t i = first; i < line.size(); ++i) {
      const Syntax& clause = line[i];
      const Clauses uses = with_rules_on_elements(std::span(line.children).subspan(i));
      derived_.add_finished(uses, steps);
      if (i == 0) refuse_shared_range(line.children);
      if (reads_values(clause)) {
        derived_.add_lookups(clause.part == Part::array ? clause[0] : clause, steps);
        last = steps.size();
        last_uses = uses;
      }
      if (clause.part == Part::joined) last.reset();
      if (clause.part == Part::array) {
        add_array(uses, steps);
      } else if (clause.part == Part::condition) {
        add_conditions(clause, steps, last, std::ranges::count(last_uses, &clause) > 0);
      } else if (!is_property(clause)) {
        add_clause(clause, steps, last);
      } else if (edges == nullptr || !set_graph_property(clause, scope_, *edges)) {
        set_property(clause, last ? &steps[*last] : nullptr, scope_, model_);
      }
    }
  }

  void add_clause(const Syntax& clause, Steps& steps, std::optional<std::size_t> last) {
    switch (clause.part) {
      case Part::value:
        return add_value(describe_value(clause, scope_), steps);
      case Part::joined:
        return add_joined(clause, steps);
      case Part::key:
        return in_array(last, steps, [&] { add_key(clause, scope_, model_); });
      case Part::sum:
      case Part::count:
        return add_total(clause, steps);
      case Part::number:
      case Part::quoted:
        for (std::string_view words = unquoted(clause); count_tokens(words) > 0;) {
          steps.push_back({Action::fixed, {clause.place, std::string(take_word(words))}});
        }
        return;
      default:
        refuse(clause.place, "a tree or a graph must start its line");
    }
  }

  void add_value(Variable variable, Steps& steps) {
    if (!loops_.empty()) variable.loop = loops_.back();
    steps.push_back({Action::value, variable.origin, scope_.declare(variable)});
  }

  void add_joined(const Syntax& word, Steps& steps) {
    const std::size_t first = steps.size();
    for (const Syntax& part : word.children) {
      if (part.part == Part::quoted && std::ranges::any_of(part.text, is_blank)) {
        refuse(part.place, "a part cannot hold a space");
      }
      add_clause(part, steps, {});
    }
    join_parts(model_, std::span(steps).subspan(first));
  }

  // Starts a loop, whose body is added up to close_loop().
  Step open_loop(const Syntax& syntax, const Amount& rounds) {
    if (loops_.size() == kMaxNesting) {
      refuse(syntax.place,
             fmt::format("repeats and arrays are nested more than {} deep", kMaxNesting));
    }
    const std::size_t outer_block = scope_.block();
    scope_.enter_block();
    Step step{.action = Action::loop, .origin = origin_of(syntax), .bodies = {{}}};
    step.loop.rounds = rounds;
    step.loop.position =
        scope_.declare({"position", step.origin, Type::position, {1, rounds.high, false}});
    Variable& position = model_.variables.back();
    position.rounds = rounds;
    position.outer_block = outer_block;
    if (!loops_.empty()) position.loop = loops_.back();
    loops_.push_back(step.loop.position);
    return step;
  }

  void close_loop(Step step, Steps& steps) {
    derived_.close_loop(step.loop.position);
    loops_.pop_back();
    scope_.leave_block();
    steps.push_back(std::move(step));
  }

  void add_array(const Clauses& uses, Steps& steps) {
    const Syntax& array = *uses[0];
    Step step = open_loop(array, scope_.amount(array[0]));
    if (!step.loop.rounds.exact) step.loop.ending = Ending::end_of_line;
    derived_.add_running(uses, step);
    Steps& body = step.bodies[0];
    if (array[1].part == Part::line) {
      add_clauses(array[1], 0, body);
    } else {
      derived_.add_lookups(array[1], body);
      add_clause(array[1], body, {});
    }
    if (std::ranges::none_of(body, is_reading)) refuse(array[1].place, "expected a value");
    close_loop(std::move(step), steps);
  }

  void add_repeat(const Syntax& repeat, Steps& steps) {
    const bool has_amount = repeat[0].part == Part::amount;
    if (has_amount) derived_.add_finished({&repeat[0]}, steps);
    Step step = open_loop(repeat, has_amount ? scope_.amount(repeat[0]) : kAnyRounds);
    Loop& loop = step.loop;
    bool is_choice = false;
    for (const Syntax& option : repeat.children) {
      is_choice |= option.part == Part::one_of;
      if (option.part == Part::until_end) loop.ending = Ending::end_of_file;
      if (option.part == Part::quoted) {
        loop.ending = Ending::sentinel;
        loop.sentinel = with_single_spaces(unquoted(option));
      }
    }
    if (!loop.rounds.exact && loop.ending == Ending::count) {
      refuse(repeat[0].place,
             "expected `until end` or `until \"LAST LINE\"` after a range of counts");
    }
    derived_.add_running({&repeat}, step);
    if (is_choice) add_choice(repeat.children.back(), step.bodies[0]);
    if (!is_choice) add_block(repeat.children.back(), step.bodies[0]);
    set_repeat_properties(repeat, step, model_);
    set_grid_properties(repeat, step, scope_, model_, steps);
    close_loop(std::move(step), steps);
  }

  void add_choice(const Syntax& block, Steps& steps) {
    Step choice{Action::choice, {block[0].place, "one of"}, model_.variables.size()};
    for (const Syntax& line : block.children) {
      Steps body;
      scope_.enter_block();
      if (line.part == Part::line) add_line(line, body);
      scope_.leave_block();
      if (body.empty() || body[0].action != Action::fixed || body[0].joins_next) {
        refuse(line.place,
               "expected a tag, such as `1` or `\"add\"`, to start each line of `one of`. Write "
               "one line for each tag");
      }
      for (const Steps& other : choice.bodies) {
        if (other[0].origin.text == body[0].origin.text) refuse(line.place, "this tag is taken");
      }
      body[0].tag = model_.tags.size();
      model_.tags.push_back({body[0].origin.text});
      if (!loops_.empty()) model_.tags.back().loop = loops_.back();
      choice.bodies.push_back(std::move(body));
    }
    steps.push_back(std::move(choice));
  }

  void add_graph(const Syntax& line, Steps& steps) {
    const Syntax& head = line[0];
    const bool is_tree = head.part == Part::tree;
    derived_.add_finished({&head}, steps);
    const Expression vertices = scope_.expression(head[0]);
    const Expression one_less(vertices, Operator::subtract, 1);
    const Expression edges = is_tree ? one_less : scope_.expression(head[1]);
    Step step = open_loop(line, {edges, edges});
    step.loop.kind = is_tree ? AxisKind::tree_edges : AxisKind::edges;
    const Syntax& base = head.children.back();
    const bool from_zero = base.part == Part::base && base.text == "0";
    for (const char* end : {"u", "v"}) {
      add_value({.name = end,
                 .origin = step.origin,
                 .bounds = from_zero ? Amount{0, one_less, false} : Amount{1, vertices, false},
                 .index_of = vertices.variable(),
                 .is_edge_end = true},
                step.bodies[0]);
    }
    derived_.add_running({&line}, step);
    step.loop.graph = Graph{vertices, {.connected = is_tree, .acyclic = is_tree}};
    add_clauses(line, 1, step.bodies[0], &step.loop);
    step.bodies[0].emplace_back();
    require_ends_of_path(step, model_, steps);
    close_loop(std::move(step), steps);
  }

  // A rule that follows an array sees the names of its elements.
  void in_array(std::optional<std::size_t> last, const Steps& steps, auto add_rule) {
    const bool is_array = last && steps[*last].action == Action::loop;
    if (is_array) scope_.reenter_block(model_.variables[steps[*last].loop.position].block);
    add_rule();
    if (is_array) scope_.leave_block();
  }

  // Whether this value, or one that it depends on, is read in the present round of that loop.
  bool is_read_in_round(VariableId id, VariableId loop) const {
    const std::optional<std::size_t> index = model_.variables[id].derived;
    if (id <= loop || !index) return id > loop;
    const Derived& derived = model_.derived[*index];
    if (derived.how != Derivation::subscript) return !derived.is_running;
    const auto is_inside = [&](VariableId other) { return is_read_in_round(other, loop); };
    return is_inside(derived.sources[0]) ||
           std::ranges::any_of(derived.places, [&](const Expression& place) {
             return std::ranges::any_of(place.variables(), is_inside);
           });
  }

  // A summary inside a repeat covers the earlier rounds, so a rule on nothing else never sees the
  // last one. In a line of `one of`, such a rule says when that line may come.
  void refuse_if_last_round_is_missed(const Condition& condition, const Syntax& chain) const {
    const std::vector<VariableId> named = condition.variables();
    for (const VariableId id : named) {
      const std::optional<std::size_t> derived = model_.variables[id].derived;
      if (!derived || !model_.derived[*derived].is_running) continue;
      const VariableId loop = model_.derived[*derived].loop;
      const auto is_of_this_round = [&](VariableId other) { return is_read_in_round(other, loop); };
      if (scope_.block() != model_.variables[loop].block ||
          std::ranges::any_of(named, is_of_this_round))
        continue;
      refuse(chain.place,
             fmt::format("here {} covers only the earlier rounds, so the last round would not be "
                         "checked. Put the rule on a line of its own after the repeat",
                         cite(model_.variables[id].name)));
    }
  }

  // After an array, a condition on its elements holds for each of them.
  void add_conditions(const Syntax& chain, Steps& steps, std::optional<std::size_t> last,
                      bool is_on_elements) {
    refuse_undeclared(chain, scope_);
    if (!is_on_elements) derived_.add_lookups(chain, steps);
    const std::size_t outer_block = scope_.block();
    const auto is_element = [&](VariableId id) { return model_.variables[id].block > outer_block; };
    in_array(last, steps, [&] {
      if (is_on_elements) derived_.add_lookups(chain, steps[*last].bodies[0]);
      for (std::size_t i = 1; i < chain.size(); i += 2) {
        if (add_text_comparison(chain[i - 1], chain[i], chain[i + 1], scope_, model_)) continue;
        const Condition condition = scope_.condition(chain[i - 1], chain[i], chain[i + 1]);
        refuse_if_last_round_is_missed(condition, chain);
        derived_.refuse_if_first_value_fails(condition, chain);
        const bool for_each = std::ranges::any_of(condition.variables(), is_element);
        if (for_each && !is_element(condition.variables().back())) {
          refuse(chain.place, "put this rule inside the brackets of the array");
        }
        Steps& home = for_each ? steps[*last].bodies[0] : steps;
        home.push_back({Action::condition, origin_of(chain), 0, condition});
      }
    });
  }

  void add_total(const Syntax& clause, Steps& steps) {
    const Syntax& sign = clause[clause.size() - 2];
    Total total{
        origin_of(clause), {}, 0, relation_of(sign), scope_.expression(clause.children.back()),
        loops_.size()};
    if (total.relation == Relation::unequal) refuse(sign.place, "expected <, <=, =, >= or >");
    if (clause.part == Part::sum) total.term = scope_.expression(clause[0], Lookup::any);
    const std::vector<VariableId> named =
        total.term ? total.term->variables() : std::vector{scope_.find(clause[1], Lookup::any)};
    if (named.empty() || model_.variables[named.back()].type == Type::position ||
        model_.variables[named.back()].block < scope_.block()) {
      refuse(clause.place, "expected the name of a value that is read inside this block");
    }
    Variable& variable = model_.variables[named.back()];
    if (!total.limit.is_known_before(named.back())) {
      refuse(clause.children.back().place,
             fmt::format("expected a limit that is known before {}. To compare two sums, write "
                         "`(sum a) = (sum b)`, or `sum a-b = 0` for two values of each round",
                         variable.name));
    }
    if (!total.term) total.counted = counted_by(clause[0], variable);
    variable.totals.push_back(model_.totals.size());
    variable.strictest = total.origin;
    for (const VariableId id : std::span(named).first(named.size() - 1)) {
      Variable& earlier = model_.variables[id];
      if (!scope_.is_within(variable.block, earlier.block)) {
        refuse(clause[0].place,
               fmt::format("{} has no single value where {} is read", earlier.name, variable.name));
      }
      if (earlier.block == variable.block) earlier.later_totals.push_back(model_.totals.size());
    }
    steps.push_back({Action::total, total.origin, model_.totals.size()});
    model_.totals.push_back(std::move(total));
  }

  static std::int64_t counted_by(const Syntax& fixed, const Variable& variable) {
    const std::string_view text = unquoted(fixed);
    if (text.size() == 1 && variable.alphabet.find(text) != std::string::npos) return text[0];
    const auto number = parse_number<std::int64_t>(text);
    if (number && variable.is_integer()) return *number;
    refuse(fixed.place, "expected one letter or an integer that can be in " + variable.name);
  }

  Model model_;
  Scope scope_{model_};
  DerivedValues derived_{model_, scope_};
  std::vector<VariableId> loops_;  // their positions, the outermost first
};

}  // namespace

std::vector<Step*> reading_steps(Steps& steps) {
  std::vector<Step*> reading;
  for (Step& step : steps) {
    if (is_reading(step)) reading.push_back(&step);
  }
  return reading;
}

bool Loop::continues_with(std::string_view round) const {
  if (ending == Ending::count) return true;
  round.remove_prefix(std::min(round.find_first_not_of('\n'), round.size()));
  return !round.empty() &&
         (ending != Ending::sentinel || with_single_spaces(take_line(round)) != sentinel);
}

Model build_model(const Syntax& file, const UpperLimits& lowered) {
  Model model = Builder().build(file, lowered);
  model.warnings = find_doubts(file);
  model.declared_ranges = model.ranges;
  resolve_line_ends(model);
  derive_hints(model);
  recognise_hint_patterns(model);
  find_sizes(model);
  classify_axes(model);
  return model;
}

}  // namespace refute::format
