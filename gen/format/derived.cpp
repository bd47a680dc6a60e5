#include "gen/format/derived.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gen/format/pasted_text.h"

namespace refute::format {
namespace {

using Names = std::set<std::string_view>;

bool is_graph_line(const Syntax& syntax) {
  return syntax.part == Part::line &&
         (syntax[0].part == Part::tree || syntax[0].part == Part::graph);
}

bool is_loop(const Syntax& syntax) {
  return syntax.part == Part::array || syntax.part == Part::repeat || is_graph_line(syntax);
}

bool is_tag(const Syntax& syntax) {
  return syntax.part == Part::number || syntax.part == Part::quoted;
}

// A name, or a tag. For `|s|` it is s.
std::string_view subject_of(const Syntax& summary) {
  const Syntax& subject = summary[1];
  return is_tag(subject) ? unquoted(subject) : (subject.size() == 0 ? subject : subject[0]).text;
}

// The names and the tags that `syntax` reads.
void find_read(const Syntax& syntax, bool enters_loops, Names& names, Names& tags) {
  if (syntax.part == Part::value) names.insert(syntax[0].text);
  if (is_graph_line(syntax)) names.insert({"u", "v"});
  if (syntax.part == Part::line && is_tag(syntax[0])) tags.insert(unquoted(syntax[0]));
  for (const Syntax& child : syntax.children) {
    if (enters_loops || !is_loop(child)) find_read(child, enters_loops, names, tags);
  }
}

struct ReadNames {
  ReadNames(const Clauses& clauses, bool enters_loops) {
    for (const Syntax* clause : clauses) find_read(*clause, enters_loops, names, tags);
  }

  bool has_subject_of(const Syntax& summary) const {
    return (is_tag(summary[1]) ? tags : names).contains(subject_of(summary));
  }

  Names names;
  Names tags;
};

// The summaries, lookups, names and lengths that arithmetic uses. What a total adds up is left out.
void find_operands(const Syntax& syntax, Clauses& operands) {
  const Part part = syntax.part;
  if (part == Part::summary || part == Part::lookup || part == Part::name ||
      (part == Part::length && syntax[0].part == Part::name)) {
    return operands.push_back(&syntax);
  }
  if (part == Part::sum || part == Part::count)
    return find_operands(syntax.children.back(), operands);
  const bool starts_with_label = part == Part::value || part == Part::call;
  for (const Syntax& child : std::span(syntax.children).subspan(starts_with_label ? 1 : 0)) {
    const bool is_property =
        child.part == Part::name && (part == Part::line || part == Part::repeat);
    if (!is_property) find_operands(child, operands);
  }
}

Clauses operands_in(const Clauses& clauses) {
  Clauses operands;
  for (const Syntax* clause : clauses) find_operands(*clause, operands);
  return operands;
}

const Syntax& name_in(const Syntax& operand) {
  return operand.part == Part::length || operand.part == Part::lookup ? operand[0] : operand;
}

Derivation derivation_of(const Syntax& summary) {
  const std::string_view word = summary[0].text;
  if (word == "count") return Derivation::count;
  if (is_tag(summary[1])) refuse(summary[1].place, "expected a name: a tag can only be counted");
  if (word == "sum") return Derivation::sum;
  if (word == "last") return Derivation::last;
  return word == "min" ? Derivation::min : Derivation::max;
}

}  // namespace

bool names_an_element(const Syntax& rule, const Syntax& array) {
  const ReadNames read({&array}, false);
  return std::ranges::any_of(operands_in({&rule}), [&](const Syntax* operand) {
    return operand->text == "position" || read.names.contains(name_in(*operand).text);
  });
}

void refuse_summary_of(const Syntax& array, const Syntax& rule_on_elements) {
  const ReadNames read({&array}, false);
  for (const Syntax* use : operands_in({&rule_on_elements})) {
    if (use->part != Part::summary || (*use)[0].text == "last" || !read.has_subject_of(*use))
      continue;
    refuse(
        use->place,
        fmt::format("a rule on each element cannot use {} of the whole array. Use the largest or "
                    "the smallest element, as in `2*(max a) <= (sum a)`. If you mean the "
                    "earlier elements, put the rule inside brackets: `n of (a in 1..9, ...)`",
                    cite(use->text)));
  }
}

std::size_t DerivedValues::declare(const Syntax& use, Derived derived, Interval range,
                                   Steps& steps) {
  const std::size_t index = model_.derived.size();
  derived.variable = scope_.declare({.name = std::string(use.text),
                                     .origin = origin_of(use),
                                     .type = Type::derived,
                                     .bounds = {range.low, range.high, false},
                                     .derived = index});
  scope_.bind(use, derived.variable);
  model_.variables[derived.loop].restarts.push_back(index);
  steps.push_back({Action::derive, origin_of(use), index});
  model_.derived.push_back(std::move(derived));
  return index;
}

// The outermost loop around the latest value of that name, or tag, among the loops that have ended.
VariableId DerivedValues::finished_loop_of(const Syntax& summary) const {
  std::optional<VariableId> loop;
  if (is_tag(summary[1])) {
    for (const Tag& tag : model_.tags) loop = tag.text == subject_of(summary) ? tag.loop : loop;
  } else {
    loop = model_.variables[scope_.find(name_in(summary[1]), Lookup::any)].loop;
  }
  const std::optional<VariableId> finished = scope_.outermost_ended(loop);
  if (finished && scope_.has_surely_run(*finished)) return *finished;
  refuse(summary.place, fmt::format("{} needs an array or a repeat that always comes before it or "
                                    "stands around it, and that has {}",
                                    cite(summary.text), cite(subject_of(summary))));
}

void DerivedValues::add_finished(const Clauses& uses, Steps& steps) {
  const ReadNames read(uses, true);
  std::vector<std::pair<VariableId, const Syntax*>> summaries;
  for (const Syntax* use : operands_in(uses)) {
    if (use->part != Part::summary || scope_.is_bound(*use) || read.has_subject_of(*use)) continue;
    summaries.emplace_back(finished_loop_of(*use), use);
  }
  // A rule steers the last of its variables, which should be the one that is drawn last.
  std::ranges::stable_sort(summaries, {}, [](const auto& summary) { return summary.first; });
  for (const auto& [loop, use] : summaries) {
    connect(declare(*use, {.how = derivation_of(*use), .loop = loop}, kInt64, steps), *use);
  }
}

void DerivedValues::add_running(const Clauses& uses, Step& loop) {
  const ReadNames read_directly(uses, false);
  const ReadNames read(uses, true);
  for (const Syntax* use : operands_in(uses)) {
    if (use->part == Part::lookup) {
      if (read_directly.has_subject_of(*use)) loops_around_[use] = loop.loop.position;
    } else if (use->part != Part::summary) {
      if (!read.names.contains(name_in(*use).text)) add_element(*use, loop);
    } else if (read_directly.has_subject_of(*use)) {
      const Derived derived{
          .how = derivation_of(*use), .loop = loop.loop.position, .is_running = true};
      const Interval range = derived.how == Derivation::count ? Interval{0, kInt64.high} : kInt64;
      unconnected_.emplace_back(declare(*use, derived, range, loop.bodies[0]), use);
    }
  }
}

// If the name is not that of a fitting array, nothing is declared, and its use is refused later.
void DerivedValues::add_element(const Syntax& use, Step& loop) {
  const Syntax& name = name_in(use);
  if (scope_.is_bound(use) || scope_.is_bound(name) || scope_.look_up(name.text, Lookup::visible))
    return;
  const std::optional<VariableId> id = scope_.look_up(name.text, Lookup::any);
  if (!id || !model_.variables[*id].loop) return;
  const Variable& source = model_.variables[*id];
  const Variable& position = model_.variables[*source.loop];
  const bool is_length = source.type == Type::word && use.part == Part::length;
  if ((!source.is_integer() && !is_length) || source.block != position.block ||
      !scope_.has_surely_run(*source.loop) || !position.rounds.exact ||
      loop.loop.ending != Ending::count || position.rounds.low != loop.loop.rounds.low) {
    return;
  }
  const Derived element{.how = Derivation::element,
                        .loop = *source.loop,
                        .sources = {*id},
                        .position = loop.loop.position};
  const std::size_t index =
      declare(is_length ? use : name, element, model_.ranges[*id], loop.bodies[0]);
  model_.variables[*id].feeds.push_back(index);
}

VariableId DerivedValues::wanted_by(const Syntax& lookup) const {
  const VariableId id = scope_.find(lookup[0], Lookup::any);
  const Variable& wanted = model_.variables[id];
  if (wanted.type == Type::position || wanted.type == Type::real || wanted.is_edge_end) {
    refuse(lookup[0].place,
           fmt::format("expected an integer or a word that is not the end of an edge{}",
                       kOtherRulesAdvice));
  }
  if (wanted.block != scope_.block())
    refuse(lookup.place, fmt::format("put this rule on the line that reads {}", wanted.name));
  return id;
}

void DerivedValues::add_lookups(const Syntax& rule, Steps& steps) {
  for (const Syntax* use : operands_in({&rule})) {
    if (use->part != Part::lookup) continue;
    const VariableId wanted = wanted_by(*use);
    const VariableId loop =
        loops_around_.contains(use) ? loops_around_.at(use) : finished_loop_of(*use);
    if (wanted < loop) {
      refuse(use->place, fmt::format("{} must come after the values of {}{}", (*use)[0].text,
                                     (*use)[1].text, kOtherRulesAdvice));
    }
    const Derived lookup{.how = Derivation::lookup, .loop = loop, .wanted = wanted};
    const std::size_t index = declare(*use, lookup, {0, kInt64.high}, steps);
    model_.variables[wanted].lookups.push_back(index);
    model_.variables[wanted].is_compared = true;
    unconnected_.emplace_back(index, use);
    if (closed_loops_.contains(loop)) close_loop(loop);
  }
}

void DerivedValues::refuse_if_first_value_fails(const Condition& condition,
                                                const Syntax& rule) const {
  for (const Syntax* use : operands_in({&rule})) {
    if (use->part != Part::lookup || (*use)[0].text != (*use)[1].text) continue;
    std::vector<Interval> ranges = model_.ranges;
    ranges[*scope_.expression(*use).variable()] = {1, 1};
    if (condition.can_hold(ranges)) continue;
    refuse(use->place,
           fmt::format("{} counts only the values up to this one, so it is 1 at first. For values "
                       "that all come twice, write `2*n of a in 1..n, (count a in a) <= 2`",
                       cite(use->text)));
  }
}

void DerivedValues::close_loop(VariableId position) {
  closed_loops_.insert(position);
  std::erase_if(unconnected_, [&](const auto& summary) {
    if (model_.derived[summary.first].loop != position) return false;
    connect(summary.first, *summary.second);
    return true;
  });
}

void DerivedValues::connect(std::size_t index, const Syntax& summary) {
  Derived& derived = model_.derived[index];
  // The most times that something in loop `inner` is read in one run of the summary's loop.
  const auto times_read = [&](std::optional<VariableId> inner) -> Wide {
    for (Wide count = 1; inner; inner = model_.variables[*inner].loop) {
      count = times(count, model_.ranges[*inner].high);
      if (inner == derived.loop) return count;
      if (derived.is_running) break;
    }
    return 0;
  };
  Wide most_values = 0;
  Interval range = {0, 0};  // a summary of no values is 0
  for (Tag& tag : model_.tags) {
    if (!is_tag(summary[1]) || tag.text != subject_of(summary) || times_read(tag.loop) == 0)
      continue;
    tag.feeds.push_back(index);
    most_values = narrow(most_values + times_read(tag.loop));
  }
  for (VariableId id = derived.loop; id < model_.variables.size() && !is_tag(summary[1]); ++id) {
    Variable& source = model_.variables[id];
    if (source.derived || source.type == Type::position || source.name != subject_of(summary) ||
        times_read(source.loop) == 0)
      continue;
    const bool fits =
        summary[1].part == Part::length ? source.type == Type::word : source.is_integer();
    if (derived.how == Derivation::lookup) {
      if (source.type == Type::real ||
          source.is_integer() != model_.variables[derived.wanted].is_integer())
        refuse(summary.place, "expected integers on both sides of `in`, or words on both sides");
    } else if (!fits && derived.how != Derivation::count) {
      refuse(summary[1].place, "expected integers of up to 64 bits, or lengths such as |s|");
    }
    source.feeds.push_back(index);
    derived.sources.push_back(id);
    most_values = narrow(most_values + times_read(source.loop));
    range = {std::min(range.low, model_.ranges[id].low),
             std::max(range.high, model_.ranges[id].high)};
  }
  if (most_values == 0) {
    refuse(summary[1].place, "expected the name of a value, or the tag of a line of `one of`");
  }
  if (derived.is_count()) range = {0, most_values};
  if (derived.how == Derivation::sum) {
    range = Interval{times(range.low, most_values), times(range.high, most_values)} & kInt64;
  }
  model_.ranges[derived.variable] = range;
  model_.variables[derived.variable].bounds = {range.low, range.high, false};
}

}  // namespace refute::format
