#include "gen/format/reader.h"

#include <fmt/format.h>

#include "gen/format/cursor.h"
#include "gen/format/decimal.h"
#include "gen/format/polygon.h"
#include "gen/format/word_parts.h"

namespace refute::format {
namespace {

// Its steps return false after an error. The shrinker makes so many that exceptions would be slow.
class Reader {
 public:
  Reader(const Model& model, std::string_view input, Listener& listener)
      : model_(model), state_(model), cursor_(input), listener_(listener), last_(input.data()) {}

  std::optional<InputError> read_all() {
    if (read(model_.steps) && !cursor_.line().empty()) expected("the end of the input");
    return std::move(error_);
  }

 private:
  bool fail(const char* at, std::string message) {
    const Place place = cursor_.place(at);
    error_ = {place.line, place.column, std::move(message)};
    return false;
  }

  bool expected(std::string_view what) {
    const std::string found = cursor_.describe_next();
    return fail(cursor_.here(), fmt::format("expected {}, found {}", what, found));
  }

  bool breaks(const char* at, const Origin& rule, std::string_view fact) {
    return fail(at, fmt::format("{}, which breaks {}", fact, cite(rule.text)));
  }

  bool read(const Steps& steps) {
    return std::ranges::all_of(steps, [&](const Step& step) { return read(step); });
  }

  bool read(const Step& step) {
    switch (step.action) {
      case Action::value:
        return read_value(step);
      case Action::fixed:
        return read_fixed(step, step.origin.text);
      case Action::line_end:
        listener_.line_end();
        return cursor_.end_line() || expected("the end of the line");
      case Action::loop:
        return read_loop(step);
      case Action::choice:
        return read_choice(step);
      case Action::derive:
        return state_.derive(step.id) ||
               fail(last_,
                    cite(step.origin.text) + (model_.derived[step.id].how != Derivation::subscript
                                                  ? " is beyond 64 bits"
                                                  : " does not exist"));
      case Action::condition:
        return step.condition.holds(state_.values) ||
               breaks(last_, step.origin, describe(step.condition.variables()));
      default:
        const Wide total = std::exchange(state_.totals[step.id], 0);
        return state_.allowed(step.id).contains(total) ||
               breaks(last_, step.origin, fmt::format("the total is {}", total));
    }
  }

  std::string describe(const std::vector<VariableId>& ids) const {
    std::string text;
    for (const VariableId id : ids) {
      const Variable& variable = model_.variables[id];
      text += fmt::format("{0}{1}{2}{1} is {3}", text.empty() ? "" : " and ",
                          variable.type == Type::word ? "|" : "", variable.name,
                          variable.letter_of
                              ? cite(std::string(1, static_cast<char>(state_.values[id])))
                              : print_scaled(state_.values[id], variable.decimals));
    }
    return text;
  }

  bool read_fixed(const Step& step, std::string_view word) {
    if (cursor_.peek().substr(0, step.joins_next ? word.size() : word.npos) != word) {
      return expected(cite(word));
    }
    cursor_.take(word);
    cursor_.set_in_word(step.joins_next);
    state_.record_fixed(step);
    listener_.fixed(step, word);
    return true;
  }

  bool read_choice(const Step& choice) {
    for (const Steps& body : choice.bodies) {
      if (body[0].origin.text == cursor_.peek()) return read(body);
    }
    std::string tags;
    for (const Steps& body : choice.bodies) tags += " " + cite(body[0].origin.text);
    return expected("one of" + tags);
  }

  bool check_letters(VariableId id, std::string_view word) {
    const Variable& variable = model_.variables[id];
    for (std::size_t i = 0; i < word.size(); ++i) {
      const auto given = variable.grid ? state_.given_cell(id, narrow(i + 1)) : std::nullopt;
      if (given ? given == word[i] : variable.letters[static_cast<unsigned char>(word[i])])
        continue;
      return breaks(last_ + i, variable.origin,
                    variable.name + " holds " + cite(word.substr(i, 1)));
    }
    return true;
  }

  // Edges and corners are checked together, after the last of them.
  bool check_shape(const Step& step, std::span<const Edge> pairs, std::span<const char*> starts) {
    const Loop& loop = step.loop;
    if (loop.graph) {
      const auto fault = check_graph(state_.graph_rules(*loop.graph),
                                     narrow(state_.evaluate(loop.graph->vertices)), pairs);
      return !fault ||
             breaks(fault->edge ? starts[*fault->edge] : last_, step.origin, fault->message);
    }
    if (pairs.size() < 3) return breaks(last_, step.origin, "there are fewer than 3 corners");
    const std::optional<std::size_t> corner = find_bad_corner(pairs);
    const bool is_clockwise = loop.polygon->x > loop.polygon->y;
    return !corner ||
           breaks(starts[*corner], step.origin,
                  fmt::format("this is no corner of a convex polygon in {}clockwise order",
                              is_clockwise ? "" : "counter-"));
  }

  bool read_value(const Step& step) {
    const VariableId id = step.id;
    const Variable& variable = model_.variables[id];
    const std::optional<std::int64_t> given =
        variable.grid ? state_.given_number(id) : std::nullopt;
    const Interval bounds =
        given ? Interval{*given, *given} : state_.evaluate(variable.bounds) & kInt64;
    std::string_view text;
    if (variable.type != Type::word || bounds.high != 0) {
      text = variable.takes_rest_of_line() ? cursor_.line() : cursor_.peek();
      if (step.joins_next) text = leading_part(variable, bounds, text);
      if (text.empty()) return expected(cite(variable.origin.text));
      last_ = text.data();
    }
    const std::optional<Wide> number = variable.number_of(text);
    if (!number) return expected(cite(variable.origin.text));
    // An empty last part must be the end of its word.
    if (text.empty() && step.joins_previous && !cursor_.peek().empty())
      return expected("the end of the word");
    if (!text.empty()) cursor_.take(text);
    cursor_.set_in_word(step.joins_next);
    const auto refuse_value = [&](std::string_view why) {
      return breaks(last_, variable.origin,
                    fmt::format("{} is {}{}", variable.name, cite(text), why));
    };
    if (given && given != *number) return refuse_value(fmt::format(" instead of {}", *given));
    if (!bounds.contains(*number)) {
      const std::string length =
          variable.type == Type::word ? fmt::format(" of length {}", text.size()) : "";
      return refuse_value(fmt::format("{}, outside {}..{}", length,
                                      print_scaled(narrow(bounds.low), variable.decimals),
                                      print_scaled(narrow(bounds.high), variable.decimals)));
    }
    if (variable.type == Type::word && !check_letters(id, text)) return false;
    state_.values[id] = narrow(*number);
    if (variable.order && !state_.in_order(id).contains(*number))
      return refuse_value(", out of order");
    if (const std::string_view why = state_.find_fault(id, text); !why.empty())
      return refuse_value(why);
    state_.record(id, text);
    listener_.value(step, text, state_);
    return true;
  }

  // Where the rounds of an array without a count must end.
  const char* end_of_array(const Loop& loop) {
    std::string_view line = cursor_.line();
    for (std::size_t i = 0; i < loop.words_after; ++i) {
      while (!line.empty() && !is_blank(line.back())) line.remove_suffix(1);
      line = trim_end(line);
    }
    return line.data() + line.size();
  }

  bool has_round(const Loop& loop, std::int64_t round, Wide count, const char* end) {
    if (loop.ending == Ending::count) return round <= count;
    const std::string_view line = cursor_.line();
    if (loop.ending == Ending::end_of_line) return line.data() < end;
    return !line.empty() &&
           (loop.ending != Ending::sentinel || with_single_spaces(line) != loop.sentinel);
  }

  bool read_loop(const Step& step) {
    const Loop& loop = step.loop;
    const Interval rounds = state_.evaluate(loop.rounds);
    const char* end = loop.ending == Ending::end_of_line ? end_of_array(loop) : nullptr;
    FirstRounds<std::string> records;
    const bool has_shape =
        loop.polygon || (loop.graph && state_.graph_rules(*loop.graph).has_rules());
    const auto [first, second] =
        loop.polygon.value_or(Polygon{loop.position + 1, loop.position + 2});
    std::vector<Edge> pairs;
    std::vector<const char*> starts;
    state_.start_loop(step);
    listener_.start_loop(loop, state_);
    std::int64_t round = 1;
    for (; has_round(loop, round, rounds.low, end); ++round) {
      const std::size_t taken = cursor_.taken();
      const char* start = loop.distinct || has_shape ? cursor_.line().data() : nullptr;
      state_.values[loop.position] = round;
      if (!read(step.bodies[0])) return false;
      if (taken == cursor_.taken() && ++empty_rounds_ > kMaxEmptyRounds) {
        return breaks(last_, step.origin, fmt::format("over {} rounds are empty", kMaxEmptyRounds));
      }
      if (loop.distinct && !records.is_new(with_single_spaces({start, cursor_.here()}), round)) {
        return breaks(start, step.origin,
                      cite(with_single_spaces({start, cursor_.here()})) + " comes a second time");
      }
      if (has_shape) {
        pairs.emplace_back(state_.values[first], state_.values[second]);
        starts.push_back(start);
      }
      listener_.end_round();
    }
    listener_.end_loop();
    if (!rounds.contains(round - 1)) {
      return breaks(last_, step.origin,
                    fmt::format("the count is {}", rounds.high < 0 ? rounds.high : round - 1));
    }
    if (has_shape && !check_shape(step, pairs, starts)) return false;
    if (const Variable* incomplete = state_.incomplete_permutation(step, round - 1)) {
      return breaks(last_, incomplete->origin, "a value is missing");
    }
    return loop.ending != Ending::sentinel || read_sentinel(step);
  }

  bool read_sentinel(const Step& step) {
    for (std::string_view words = step.loop.sentinel; !words.empty();) {
      if (!read_fixed(step, take_word(words))) return false;
    }
    listener_.line_end();
    return cursor_.end_line();
  }

  const Model& model_;
  ConstraintState state_;
  Cursor cursor_;
  Listener& listener_;
  const char* last_;  // the start of the latest value
  std::size_t empty_rounds_ = 0;
  std::optional<InputError> error_;
};

}  // namespace

std::optional<InputError> read_input(const Model& model, std::string_view input,
                                     Listener& listener) {
  return Reader(model, without_bom(input), listener).read_all();
}

}  // namespace refute::format
