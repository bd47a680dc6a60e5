// What a format means: the steps that read or write an input, and the variables that they fill.
#pragma once

#include <bitset>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gen/field_ranges.h"
#include "gen/format/expression.h"
#include "gen/format/graph.h"
#include "gen/format/syntax.h"
#include "gen/outline.h"

namespace refute::format {

// Rounds with no text take time that the input's size does not limit, so their number is limited.
constexpr std::size_t kMaxEmptyRounds = 1'000'000;

// A piece of the format, to be named in a message.
struct Origin {
  Place place;
  std::string text;
};

// A count or a length: that of `low` if it is exact, and otherwise any up to `high`.
struct Amount {
  Expression low;
  Expression high;
  bool exact = true;
};

enum class Type { integer, real, big_integer, word, set, position, derived };

// What a cell holds is an integer, or a character. Rows and columns count from 1.
struct FixedCell {
  Expression row;
  Expression column;
  std::int64_t content = 0;
};

// The rules for the cells of a grid.
struct Grid {
  VariableId row = 0;  // the position of the repeat
  Expression height;
  Expression width;
  bool is_symmetric = false;
  // Where these meet, the first decides.
  std::vector<FixedCell> cells;
  std::optional<std::int64_t> border;
  std::optional<std::int64_t> diagonal;
  std::vector<std::int64_t> fixed_contents;  // of all three; they may lie outside the bounds
};

// The rule `x % divisor = remainder`.
struct Remainder {
  Expression divisor;
  Expression remainder;
};

// A rule such as `a[1] = 0`, whose place and limit are known before the array or the letters.
struct RuleAtPlace {
  Expression place;
  Relation relation = Relation::equal;
  Expression limit;
};

// A rule such as `s != t` on an earlier word, or `r >= l` on an earlier big integer.
struct TextComparison {
  Relation relation = Relation::unequal;
  VariableId earlier = 0;
};

// A variable's number is an integer's value, a real times 10^decimals, a word's length, or the
// value of a set's member.
struct Variable {
  std::string name;
  Origin origin;
  Type type = Type::integer;
  Amount bounds{.exact = false};  // of its number
  std::size_t decimals = 0;
  std::size_t digits = 0;  // if it is filled up with zeros
  std::string alphabet;
  std::bitset<256> letters;          // the same, for looking up
  std::vector<std::string> members;  // of a set; the two bounds of a big integer
  bool is_numeric = true;
  Amount rounds;                        // of a position: those of its loop
  std::size_t outer_block = 0;          // of a position: the block in which its loop stands
  std::vector<std::size_t> restarts;    // of a position: the summaries that start with its loop
  std::optional<std::size_t> derived;   // its position in Model::derived
  std::optional<VariableId> letter_of;  // if it is the code of a letter of that word, as `s[i]` is

  std::size_t block = 0;           // the variables of one block are read together or not at all
  std::optional<VariableId> loop;  // the position of the innermost loop around it
  bool distinct = false;           // these five hold across that loop
  bool permutation = false;
  bool is_parent = false;                  // of the vertex that its round stands for, with no cycle
  std::optional<Relation> order;           // of each value to the one before
  std::optional<std::int64_t> may_repeat;  // the others are distinct
  bool prime = false;
  bool balanced = false;
  bool has_distinct_letters = false;
  std::optional<Expression> first_letters;  // so many of its alphabet are allowed
  std::optional<Grid> grid;
  std::vector<TextComparison> comparisons;
  bool is_compared = false;  // a later rule needs its text
  std::optional<VariableId> index_of;
  bool is_edge_end = false;
  bool is_coordinate = false;        // of a polygon
  std::vector<std::size_t> totals;   // positions in Model::totals
  std::vector<std::size_t> feeds;    // positions in Model::derived
  std::vector<std::size_t> lookups;  // the same, of those that look it up: it is x or i
  std::vector<std::size_t> keys;     // positions in Model::keys, of those that end with it

  // For drawing: what rules further on will ask of it.
  std::vector<Condition> hints;
  std::vector<Condition> lookup_hints;    // those of its lookups that need no later value
  std::vector<std::size_t> later_totals;  // sums whose terms it is in, though not the last
  std::vector<RuleAtPlace> rules_at_places;
  std::vector<RuleAtPlace> rules_at_letters;  // of a word
  std::optional<Remainder> remainder;
  std::optional<Expression> divides;  // the n of `n % x = 0`
  std::optional<Origin> strictest;    // the rule to blame when no value fits
  bool climbs = false;  // it is part of a chain of lower bounds that goes from round to round
  bool limits_a_size = false;  // the larger it is, the larger some size may be
  // For drawing, if it is a size: lists of nested counts, whose products it must keep small.
  bool is_size = false;
  bool counts_vertices = false;
  bool is_sparse = false;  // It is only the limit of positions, and too large for an array.
  bool counts_tests = false;
  // Of a count of tests whose sizes share a sum: how few of them can reach its limit.
  std::optional<std::int64_t> fewest_to_fill_sum;
  std::vector<std::vector<Expression>> volumes;

  std::string field_name() const { return type == Type::word ? length_name(name) : name; }
  bool rises() const { return order && is_rising_order(*order); }
  bool is_integer() const { return is_numeric && type != Type::real; }
  std::string print(std::int64_t number) const;
  // Nothing unless `text` is of its type. The bounds and the letters are not checked.
  std::optional<Wide> number_of(std::string_view text) const;
  const Origin& obstacle() const { return strictest ? *strictest : origin; }
  bool takes_rest_of_line() const { return letters[' ']; }
};

// A `sum` or a `count`, over one round of the block that it stands in.
struct Total {
  Origin origin;
  std::optional<Expression> term;  // of a sum; added whenever the last of its variables is read
  std::int64_t counted = 0;        // of a count: an integer, or a character
  Relation relation = Relation::at_most;
  Expression limit;
  std::size_t depth = 0;  // how many loops are around it
};

enum class Derivation {
  sum,
  min,
  max,
  last,
  count,
  distinct_count,
  element,
  value_count,
  subscript
};

// A value that is worked out from others (derived.h).
struct Derived {
  Derivation how = Derivation::sum;
  VariableId variable = 0;
  // The position of the loop whose values it is about. For a letter of a single word, that word.
  VariableId loop = 0;
  bool is_running = false;  // it is used inside that loop, and covers the earlier rounds
  std::vector<VariableId> sources;
  VariableId position = 0;         // of an element: the position that selects it
  VariableId wanted = 0;           // of a value count: the x of `(count x in a)`
  std::vector<Expression> places;  // of a subscript: what is in its brackets

  bool is_count() const { return how == Derivation::count || keeps_values(); }
  bool keeps_values() const {
    return how == Derivation::distinct_count || how == Derivation::value_count;
  }
  bool is_lookup() const { return how == Derivation::value_count || how == Derivation::subscript; }
  // Whether it is a summary of a whole loop that has ended.
  bool is_finished() const { return !is_running && !is_lookup() && how != Derivation::element; }
};

// The word that starts a line of a `one of`.
struct Tag {
  std::string text;
  std::optional<VariableId> loop;
  std::vector<std::size_t> feeds;  // positions in Model::derived
};

// `distinct (x, y)`: values that do not come together twice in one loop.
struct Key {
  VariableId loop = 0;
  std::vector<Expression> numbers;
  std::vector<VariableId> words;
};

// The coordinates of a convex polygon, in the order in which it turns left.
struct Polygon {
  VariableId x = 0;
  VariableId y = 0;
};

// ConstraintState::graph_rules() puts the values of the expressions into the rules.
struct Graph {
  Expression vertices;
  GraphRules rules;
  std::optional<Expression> root;
  std::optional<Expression> max_degree;
  std::optional<PathEnds<Expression>> path;
};

struct Step;
using Steps = std::vector<Step>;

enum class Ending { count, sentinel, end_of_line, end_of_file };

// A repeat, an array, or the edges of a graph. An edge's ends are the two variables after
// `position`.
struct Loop {
  Amount rounds;
  Ending ending = Ending::count;
  std::string sentinel;         // with single spaces
  std::size_t words_after = 0;  // on the line that ends it
  VariableId position = 0;
  bool distinct = false;
  std::optional<Graph> graph;
  std::optional<Polygon> polygon;
  AxisKind kind = AxisKind::list;
  VariableId columns = 0;  // of a grid

  // Whether a reader would take this text for one more round, rather than for the loop's end.
  bool continues_with(std::string_view round) const;
};

enum class Action { value, fixed, line_end, loop, choice, condition, total, derive };

struct Step {
  Action action = Action::line_end;
  Origin origin;  // the text of a fixed word is the word
  // A variable (for a choice, the first in it), or a position in Model::totals or Model::derived.
  std::size_t id = 0;
  Condition condition;
  Loop loop;
  std::vector<Steps> bodies;       // one for a loop; those of a choice each start with a fixed word
  std::optional<std::size_t> tag;  // a position in Model::tags
  bool joins_previous = false;     // of the parts of a word
  bool joins_next = false;

  bool holds_lines() const {
    return action == Action::line_end || std::ranges::any_of(bodies, [](const Steps& body) {
             return std::ranges::any_of(body, std::mem_fn(&Step::holds_lines));
           });
  }
};

inline bool is_reading(const Step& step) {
  return step.action != Action::condition && step.action != Action::total &&
         step.action != Action::derive;
}

std::vector<Step*> reading_steps(Steps& steps);

struct Model {
  Steps steps;
  std::vector<Variable> variables;
  std::vector<Interval> ranges;           // of each variable's number, over all inputs
  std::vector<Interval> declared_ranges;  // the same, from the bounds alone
  std::vector<Total> totals;
  std::vector<Derived> derived;
  std::vector<Tag> tags;
  std::vector<Key> keys;
  // Whether every valid input meets the hints and the ranges that follow from them.
  bool has_exact_hints = true;
  std::size_t least_bytes = 0;
  UpperLimits lowered;
  std::vector<InputError> warnings;
};

// Throws FormatError.
Model build_model(const Syntax& file, const UpperLimits& lowered);

}  // namespace refute::format
