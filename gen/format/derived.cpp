#include "gen/format/derived.h"

#include <fmt/format.h>

#include <algorithm>

namespace refute::format {
namespace {

Derivation derivation_of(const Syntax& summary) {
  const std::string_view word = summary[0].text;
  if (word == "count") return Derivation::count;
  if (word.ends_with("distinct")) return Derivation::distinct_count;
  if (is_tag(summary[1])) refuse(summary[1].place, "expected a name: a tag can only be counted");
  if (word == "sum") return Derivation::sum;
  if (word == "last") return Derivation::last;
  return word == "min" ? Derivation::min : Derivation::max;
}

void refuse_if_never_equal(const Model& model, const Derived& derived, const Syntax& count) {
  const Variable& x = model.variables[derived.wanted];
  bool may_be_equal = false;
  for (const VariableId source : derived.sources) {
    const Variable& a = model.variables[source];
    if (a.type == Type::real || a.is_integer() != x.is_integer()) {
      refuse(count.place,
             "expected integers of up to 64 bits on both sides of `in`, or words on both sides");
    }
    may_be_equal |= x.type != Type::word || a.type != Type::word ||
                    !(model.ranges[derived.wanted] & model.ranges[source]).empty();
  }
  if (may_be_equal) return;
  refuse(count.place,
         fmt::format("{} compares whole words, but {} and {} never have the same length",
                     cite(count.text), x.name, count[1].text));
}

Wide most_different_values(const Model& model, const Derived& derived) {
  Wide count = 0;
  for (const VariableId id : derived.sources) {
    // A fixed cell may lie outside the range.
    if (!model.variables[id].is_numeric || model.variables[id].grid) return kHuge;
    count += model.ranges[id].high - model.ranges[id].low + 1;
  }
  return count;
}

}  // namespace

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
    if (use->part == Part::value_count) {
      if (read_directly.has_subject_of(*use)) loops_around_[use] = loop.loop.position;
    } else if (use->part == Part::name || use->part == Part::length) {
      if (!read.names.contains(name_in(*use).text)) add_element(*use, loop);
    } else if (use->part == Part::summary && read_directly.has_subject_of(*use)) {
      const Derived derived{
          .how = derivation_of(*use), .loop = loop.loop.position, .is_running = true};
      const Interval range = derived.is_count() ? Interval{0, kInt64.high} : kInt64;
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
    if (!fits && !derived.is_count()) {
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
  if (derived.how == Derivation::value_count) refuse_if_never_equal(model_, derived, summary);
  if (derived.is_count()) range = {0, most_values};
  if (derived.how == Derivation::distinct_count)
    range.high = std::min(range.high, most_different_values(model_, derived));
  if (derived.how == Derivation::sum) {
    range = Interval{times(range.low, most_values), times(range.high, most_values)} & kInt64;
  }
  model_.ranges[derived.variable] = range;
  model_.variables[derived.variable].bounds = {range.low, range.high, false};
}

}  // namespace refute::format
