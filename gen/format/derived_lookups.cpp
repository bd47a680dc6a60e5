// The derived values that depend on a value that was just read: `(count x in a)` and `a[i]`.
#include <fmt/format.h>

#include "gen/format/derived.h"
#include "gen/format/pasted_text.h"

namespace refute::format {
namespace {

// The subscripts of a word are worked out before any of its parts is read.
void refuse_own_parts(const Syntax& subscript, const Syntax& word) {
  const ReadNames parts({&word}, false);
  for (const Syntax* operand : operands_in({&subscript})) {
    if (operand->part != Part::name || !parts.names.contains(operand->text)) continue;
    refuse(operand->place, fmt::format("{} cannot use {}, which is a part of the same word{}",
                                       cite(subscript.text), operand->text, kOtherRulesAdvice));
  }
}

[[noreturn]] void refuse_order(const Syntax& count) {
  refuse(count.place, fmt::format("{} must come after the values of {}{}", count[0].text,
                                  count[1].text, kOtherRulesAdvice));
}

}  // namespace

VariableId DerivedValues::wanted_by(const Syntax& lookup) const {
  const VariableId id = scope_.find(lookup[0], Lookup::any);
  const Variable& wanted = model_.variables[id];
  if (wanted.type == Type::position) {
    refuse(lookup[0].place, fmt::format("`position` cannot be looked up. If each value from 1 to m "
                                        "must come, write `(count distinct {}) = m`",
                                        lookup[1].text));
  }
  if (wanted.type == Type::real || wanted.is_edge_end) {
    refuse(lookup[0].place,
           fmt::format("expected an integer or a word that is not the end of an edge{}",
                       kOtherRulesAdvice));
  }
  if (wanted.block != scope_.block())
    refuse(lookup.place, fmt::format("put this rule on the line that reads {}", wanted.name));
  return id;
}

// A user who gives the first values of a set and the added ones one name expects both to count.
void DerivedValues::refuse_uncounted_namesakes(const Syntax& use, VariableId loop) const {
  for (VariableId id = 0; id < loop; ++id) {
    const Variable& earlier = model_.variables[id];
    if (earlier.name != use[1].text || !scope_.outermost_ended(earlier.loop)) continue;
    refuse(use.place,
           fmt::format("{} would not count the earlier values that are also called {}. Give those "
                       "another name. To count both, add up two counts",
                       cite(use.text), earlier.name));
  }
}

void DerivedValues::add_count(const Syntax& use, Steps& steps) {
  const VariableId wanted = wanted_by(use);
  const VariableId loop =
      loops_around_.contains(&use) ? loops_around_.at(&use) : finished_loop_of(use);
  if (loops_around_.contains(&use)) refuse_uncounted_namesakes(use, loop);
  if (wanted < loop) refuse_order(use);
  const Derived lookup{.how = Derivation::value_count, .loop = loop, .wanted = wanted};
  const std::size_t index = declare(use, lookup, {0, kInt64.high}, steps);
  model_.variables[wanted].lookups.push_back(index);
  model_.variables[wanted].is_compared = true;
  unconnected_.emplace_back(index, &use);
  if (closed_loops_.contains(loop)) close_loop(loop);
}

// The loops that the subscripts run over, the innermost first. A word takes one more subscript.
std::vector<VariableId> DerivedValues::loops_of(const Syntax& subscript, VariableId id) const {
  const Variable& source = model_.variables[id];
  if (source.type != Type::word && (!source.is_integer() || source.type == Type::position))
    refuse(subscript.place, "expected the name of an array of integers, a grid or a word");
  std::vector<VariableId> loops;
  const Variable* inner = &source;
  for (; inner->loop && !scope_.is_visible(*inner->loop); inner = &model_.variables[*inner->loop]) {
    const std::size_t block = inner == &source ? source.block : inner->outer_block;
    if (block != model_.variables[*inner->loop].block) break;
    loops.push_back(*inner->loop);
  }
  const std::size_t subscripts = loops.size() + (source.type == Type::word ? 1 : 0);
  const bool was_read = loops.empty() ? scope_.is_visible(id) : scope_.has_surely_run(loops.back());
  if (!was_read || subscripts == 0 || subscripts > 2) {
    refuse(subscript.place,
           fmt::format("{} needs an array, a grid or a word that always ends before it{}",
                       cite(subscript.text), kOtherRulesAdvice));
  }
  if (subscripts != subscript.size() - 1) {
    const char* advice =
        source.type == Type::word ? ", because the last brackets choose a letter of the word" : "";
    refuse(subscript.place, fmt::format("expected `{}{}`{}", source.name,
                                        subscripts == 1 ? "[i]" : "[row][column]", advice));
  }
  return loops;
}

void DerivedValues::refuse_place_from_zero(const Syntax& subscript, const Syntax& place) const {
  const std::optional<VariableId> id = scope_.expression(place).variable();
  if (!id || !model_.variables[*id].index_of || model_.variables[*id].bounds.low.constant() != 0)
    return;
  refuse(place.place, fmt::format("the places in {0} count from 1, but {1} counts from 0. Write "
                                  "{1}+1, or give {1} a range that starts at 1",
                                  cite(subscript.text), place.text));
}

void DerivedValues::add_subscript(const Syntax& use, Steps& steps) {
  const VariableId id = scope_.find(use[0], Lookup::any);
  const std::vector<VariableId> loops = loops_of(use, id);
  Derived subscript{
      .how = Derivation::subscript, .loop = loops.empty() ? id : loops.back(), .sources = {id}};
  std::optional<VariableId> last;
  for (const Syntax& place : std::span(use.children).subspan(1)) {
    refuse_place_from_zero(use, place);
    for (const VariableId named :
         subscript.places.emplace_back(scope_.expression(place)).variables())
      last = std::max(last.value_or(named), named);
  }
  const bool is_letter = model_.variables[id].type == Type::word;
  const bool has_own_range = !is_letter && !model_.variables[id].grid;
  const std::size_t index =
      declare(use, subscript, has_own_range ? model_.ranges[id] : kInt64, steps);
  if (is_letter) model_.variables.back().letter_of = id;
  if (loops.size() == 2) model_.variables[loops[0]].restarts.push_back(index);
  model_.variables[id].feeds.push_back(index);
  // The generator can still choose a place that it draws after the array, in this block.
  if (last > id && model_.variables[*last].block == scope_.block())
    model_.variables[*last].lookups.push_back(index);
}

void DerivedValues::add_lookups(const Syntax& clause, Steps& steps) {
  for (const Syntax* use : operands_in({&clause})) {
    if (use->part == Part::value_count && clause.part == Part::condition) add_count(*use, steps);
    if (use->part != Part::subscript) continue;
    if (clause.part == Part::joined) refuse_own_parts(*use, clause);
    add_subscript(*use, steps);
  }
}

void DerivedValues::refuse_if_first_value_fails(const Condition& condition,
                                                const Syntax& rule) const {
  for (const Syntax* use : operands_in({&rule})) {
    if (use->part != Part::value_count) continue;
    const VariableId count = *scope_.expression(*use).variable();
    const Derived& derived = model_.derived[*model_.variables[count].derived];
    // A value of that name may come first, on an earlier line or on another one of a `one of`.
    const auto is_counted = [&](const Variable& other) { return other.name == (*use)[1].text; };
    const auto before = std::span(model_.variables).first(derived.wanted).subspan(derived.loop);
    if (scope_.block() != model_.variables[derived.loop].block ||
        std::ranges::any_of(before, is_counted))
      continue;
    const bool counts_itself = (*use)[0].text == (*use)[1].text;
    std::vector<Interval> ranges = model_.ranges;
    ranges[count] = counts_itself ? Interval{1, 1} : Interval{0, 0};
    if (condition.can_hold(ranges)) continue;
    if (!counts_itself) refuse_order(*use);
    refuse(use->place,
           fmt::format("{} counts only the values up to this one, so it is 1 at first. For values "
                       "that all come twice, write `2*n of a in 1..n, (count a in a) <= 2`",
                       cite(use->text)));
  }
}

}  // namespace refute::format
