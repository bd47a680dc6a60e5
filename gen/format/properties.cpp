#include "gen/format/properties.h"

#include <fmt/format.h>

#include <iterator>

#include "gen/format/balanced.h"
#include "gen/format/pasted_text.h"
#include "gen/text.h"

namespace refute::format {
namespace {

void set_value_property(const Syntax& property, Variable* variable) {
  if (property.text == "prime") {
    if (variable == nullptr || variable->type != Type::integer) {
      refuse(property.place, "`prime` must follow a range of integers of up to 64 bits");
    }
    variable->prime = true;
    return;
  }
  if (property.part == Part::letters) {
    if (variable == nullptr || variable->type != Type::word)
      refuse(property.place, "`distinct letters` must follow a word, such as `s in [a-z]{1..26}`");
    variable->has_distinct_letters = true;
    return;
  }
  if (variable == nullptr || BracketLetters(variable->alphabet).opening.empty() ||
      variable->takes_rest_of_line()) {
    refuse(property.place,
           "`balanced` must follow a word with no spaces that may hold (), [], {} or <>");
  }
  variable->balanced = true;
}

void set_first_letters(const Syntax& property, const Variable* word, const Scope& scope,
                       Model& model) {
  if (word == nullptr || word->type != Type::word || word->first_letters) {
    refuse(property.place,
           cite(property.text) + " must follow a word, such as `s in [a-z]{n}`, and only once");
  }
  // Reading the number may add variables, and so move the word.
  const auto id = static_cast<VariableId>(word - model.variables.data());
  const Expression count = scope.expression(property[0]);
  if (!count.is_known_before(id))
    refuse(property[0].place, "expected a number that is read before the word, and no summary");
  model.variables[id].first_letters = count;
}

void set_parents(const Syntax& property, Variable& variable, const Model& model) {
  const VariableId loop = *variable.loop;
  if (variable.type != Type::integer || !model.variables[loop].rounds.exact ||
      !variable.bounds.low.is_known_before(loop) || !variable.bounds.high.is_known_before(loop)) {
    refuse(property.place,
           "`acyclic` must follow a graph, or a list of parents that has a count and one range, "
           "such as `n-1 of p in 1..n`");
  }
  variable.is_parent = true;
}

void set_list_property(const Syntax& property, Variable& variable) {
  if (property.part == Part::except) {
    variable.may_repeat = parse_number<std::int64_t>(property[0].text);
    if (variable.may_repeat && variable.type == Type::integer) return;
    refuse(property.place, cite(property.text) + " needs integers of up to 64 bits");
  }
  if (property.text != "distinct" && variable.type != Type::integer &&
      variable.type != Type::real) {
    refuse(property.place,
           cite(property.text) + " needs a range of integers of up to 64 bits, or of reals");
  }
  const std::optional<Relation> order = order_named(property.text);
  variable.permutation |= property.text == "permutation";
  variable.distinct |= !order || order == Relation::less || order == Relation::greater;
  if (order) variable.order = order;
}

}  // namespace

std::optional<Relation> order_named(std::string_view name) {
  if (name == "sorted") return Relation::at_least;
  if (name == "increasing") return Relation::greater;
  if (name == "nonincreasing") return Relation::at_most;
  return name == "decreasing" ? std::optional(Relation::less) : std::nullopt;
}

bool is_property_name(std::string_view name) {
  return order_named(name) || name == "distinct" || name == "permutation" || name == "prime" ||
         name == "balanced" || name == "acyclic";
}

void set_property(const Syntax& property, Step* subject, const Scope& scope, Model& model) {
  const std::string_view text = property.text;
  if (property.part == Part::path || property.part == Part::max_degree) {
    refuse(property.place, fmt::format("{} must follow `tree n` or `graph n with m edges`{}",
                                       cite(text), kOtherRulesAdvice));
  }
  const bool is_about_one_value =
      text == "prime" || text == "balanced" || property.part == Part::letters;
  if (const std::optional<std::string_view> advice = advice_for_property(text))
    refuse(property.place, std::string(*advice));
  if (property.part == Part::name && !is_property_name(text)) {
    refuse(property.place,
           fmt::format("expected `{} in ...`, a word in quotes, or a property that fits "
                       "here, such as `distinct` or `sorted`{}",
                       text, kOtherRulesAdvice));
  }
  if (subject != nullptr && subject->action == Action::loop) {
    const std::vector<Step*> record = reading_steps(subject->bodies[0]);
    if (record.size() == 1) {
      subject = record[0];
    } else if (text == "distinct") {
      subject->loop.distinct = true;
      return;
    }
  }
  Variable* variable = subject != nullptr && subject->action == Action::value
                           ? &model.variables[subject->id]
                           : nullptr;
  if (property.part == Part::first_letters) {
    set_first_letters(property, variable, scope, model);
  } else if (is_about_one_value) {
    set_value_property(property, variable);
  } else if (variable != nullptr && variable->loop &&
             model.variables[*variable->loop].block == variable->block) {
    const bool are_parents = text == "acyclic";
    if ((are_parents || text == "permutation") && model.lowered.contains(variable->field_name())) {
      refuse(property.place,
             fmt::format("--max cannot lower {}, which is {}. Lower its count instead",
                         variable->name, are_parents ? "a list of parents" : "a permutation"));
    }
    if (are_parents) {
      set_parents(property, *variable, model);
    } else {
      set_list_property(property, *variable);
    }
  } else {
    if (variable != nullptr && variable->type == Type::word && !variable->loop) {
      refuse(
          property.place,
          cite(text) +
              " cannot follow a single word. If no letter comes twice, write `distinct letters`");
    }
    const bool can_stand_alone = text == "distinct" && variable != nullptr && variable->loop;
    refuse(property.place,
           cite(text) + " must follow an array, or a value in each round of a repeat" +
               (can_stand_alone
                    ? fmt::format(". Write `distinct ({})` after the repeat", variable->name)
                    : ""));
  }
  variable->origin.text += ", " + std::string(text);
}

void add_key(const Syntax& syntax, const Scope& scope, Model& model) {
  Key key;
  std::vector<VariableId> named;
  for (const Syntax& part : syntax.children) {
    const auto id = scope.is_bound(part) ? std::nullopt : scope.look_up(part.text, Lookup::any);
    if (id && !model.variables[*id].is_numeric) {
      model.variables[*id].is_compared = true;
      named.push_back(key.words.emplace_back(*id));
    } else {
      key.numbers.push_back(id ? Expression::of(*id) : scope.expression(part, Lookup::any));
      std::ranges::copy(key.numbers.back().variables(), std::back_inserter(named));
    }
  }
  Variable* last = named.empty() ? nullptr : &model.variables[std::ranges::max(named)];
  if (last != nullptr && last->is_edge_end)
    refuse(syntax.place,
           "for edges, write `simple`, or `rooted` if no vertex has two parents. If loops are "
           "allowed, write a `repeat` with `index n` for each end");
  const auto is_known = [&](VariableId id) {
    return scope.is_within(last->block, model.variables[id].block);
  };
  if (last == nullptr || !last->loop || last->type == Type::position ||
      !scope.is_within(last->block, scope.block()) || !std::ranges::all_of(named, is_known)) {
    refuse(syntax.place,
           "expected values that are read together, in an array or a repeat of this block. For "
           "values of one line that differ, write `a != b, a != c, b != c`");
  }
  key.loop = scope.outermost_ended(last->loop).value_or(*last->loop);
  last->keys.push_back(model.keys.size());
  last->origin.text += ", " + std::string(syntax.text);
  model.keys.push_back(std::move(key));
}

bool add_text_comparison(const Syntax& left, const Syntax& sign, const Syntax& right,
                         const Scope& scope, Model& model) {
  const std::optional<VariableId> a = scope.look_up(left.text, Lookup::visible);
  const std::optional<VariableId> b = scope.look_up(right.text, Lookup::visible);
  if (!a || !b || model.variables[*a].is_numeric || model.variables[*b].is_numeric) return false;
  const Relation relation = relation_of(sign);
  if (relation != Relation::unequal && (model.variables[*a].type != Type::big_integer ||
                                        model.variables[*b].type != Type::big_integer)) {
    refuse(sign.place, fmt::format("words can only be compared with `!=`{}", kOtherRulesAdvice));
  }
  Variable& later = model.variables[std::max(*a, *b)];
  if (a == b || later.block != scope.block()) {
    refuse(left.place, "expected two different names, the later of which is read in this block");
  }
  model.variables[std::min(*a, *b)].is_compared = true;
  later.comparisons.push_back({*a > *b ? relation : mirrored(relation), std::min(*a, *b)});
  later.origin.text += fmt::format(", {} {} {}", left.text, sign.text, right.text);
  return true;
}

}  // namespace refute::format
