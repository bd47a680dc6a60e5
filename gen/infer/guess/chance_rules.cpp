#include "gen/infer/guess/chance_rules.h"

#include <algorithm>
#include <string_view>

#include "gen/infer/columns/comparisons.h"
#include "gen/text.h"

namespace refute::inference {
namespace {

bool is_size_or_index(const Domain* domain) {
  return domain != nullptr && (domain->is_size || !domain->limit.empty());
}

bool is_row_of_grid(Draft& draft, const Domain& word) {
  return !word.limit.empty() && !word.counted_by.empty() && !draft[word.counted_by].counts_tests;
}

// One start and one goal are usual in a grid, and one "J" is not usual in a name.
Doubt doubt_about_total(Draft& draft, std::string_view rule) {
  if (take_word(rule) != "count") return Doubt::none;
  if (rule.ends_with(" >= 1")) return Doubt::slight;
  take_word(rule);
  take_word(rule);
  const Domain* word = draft.find("|" + std::string(take_word(rule)) + "|");
  const bool is_free = word != nullptr && !is_row_of_grid(draft, *word) && word->range.high > 1 &&
                       !word->letters.contains('.');
  return is_free ? Doubt::slight : Doubt::none;
}

// Positions usually differ, and so do values below a given limit, but less surely. The ends of
// ranges or edges do so only by chance.
Doubt doubt_about_distinct(Draft& draft, const std::optional<Domain>& domain) {
  if (!domain || domain->limit.empty()) return Doubt::strong;
  const auto is_other_end = [&](const Domain* other) {
    return other->key != domain->key && other->limit == domain->limit &&
           other->counted_by == domain->counted_by && domain->counted_by != domain->limit;
  };
  return domain->may_be_index && std::ranges::none_of(draft.domains(), is_other_end)
             ? Doubt::none
             : Doubt::slight;
}

// A short array may be in order by chance. People also number a tree level by level.
Doubt doubt_about_order(const Piece& piece) {
  if (piece.domain && piece.domain->has_short_order) return Doubt::strong;
  return std::ranges::any_of(piece.rules, compares_with_position) ? Doubt::slight : Doubt::none;
}

// Statements fix the first corner, or both the start and the goal, but seldom another cell alone.
Doubt doubt_about_fixed_cell(const Piece& piece, const std::string& rule) {
  return piece.rules.size() == 1 && !rule.ends_with(" at (1, 1)") ? Doubt::slight : Doubt::none;
}

// People list the edges of a sample from the top down, also where any order is allowed.
Doubt doubt_about_edges(const Piece& graph, const std::string& rule) {
  const auto has = [&](const char* other) { return std::ranges::count(graph.rules, other) > 0; };
  if (rule == "acyclic" && has("simple") && !has("directed")) return Doubt::slight;
  if (rule == "u < v" || rule == "u > v" || rule.starts_with("path ")) return Doubt::slight;
  const bool is_order = rule.find_first_of("<>") != std::string::npos;
  return is_order ? Doubt::strong : Doubt::none;
}

// Whether many lines show this order, although the upper values are not simply the larger ones.
bool are_ends_of_ranges(const Domain& lower, const Domain& upper) {
  const auto value = [](std::string_view cell) { return parse_number<std::int64_t>(cell); };
  return lower.counted_by == upper.counted_by && lower.cells.size() >= kFewComparisons &&
         upper.cells.size() == lower.cells.size() &&
         value(std::ranges::max(lower.cells, {}, value)) >
             value(std::ranges::min(upper.cells, {}, value));
}

// `k <= n` and `l <= r` are usual. But a plain value is nearly always large by chance.
Doubt doubt_about_comparison(Draft& draft, std::string_view rule) {
  const Domain* left = draft.find(take_word(rule));
  const std::string_view sign = take_word(rule);
  const Domain* right = draft.find(take_word(rule));
  if (left == nullptr || right == nullptr || sign.find_first_of("<>") == std::string_view::npos)
    return is_size_or_index(left) ? Doubt::none : Doubt::strong;
  const auto [lower, upper] = sign[0] == '<' ? std::pair(left, right) : std::pair(right, left);
  if (is_size_or_index(upper) || are_ends_of_ranges(*lower, *upper)) return Doubt::none;
  return lower->is_size ? Doubt::slight : Doubt::strong;
}

}  // namespace

Doubt doubt_about(Draft& draft, const Piece& piece, const std::string& rule) {
  if (rule.find("][") != std::string::npos || rule == "distinct letters") return Doubt::slight;
  if (rule.find(" at (") != std::string::npos) return doubt_about_fixed_cell(piece, rule);
  if (piece.place == RulePlace::graph) return doubt_about_edges(piece, rule);
  if (piece.place == RulePlace::own_lines) return doubt_about_total(draft, rule);
  if (rule == "distinct" || rule == "distinct except 0")
    return doubt_about_distinct(draft, piece.domain);
  if (rule == "sorted" || rule.ends_with("creasing")) return doubt_about_order(piece);
  const bool is_comparison = rule.find_first_of("<>!=") != std::string::npos;
  return is_comparison ? doubt_about_comparison(draft, rule) : Doubt::none;
}

}  // namespace refute::inference
