#include "gen/infer/rules/path_rules.h"

#include <fmt/format.h>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/graphs.h"

namespace refute::inference {
namespace {

using Path = format::PathEnds<std::int64_t>;

Clauses path_with_all_vertices(const Graphs& graphs) {
  const std::int64_t first = graphs.first_vertex();
  const auto has_path = [&](Path ends) {
    return graphs.all_keep({.directed = true, .connected = true, .path = ends});
  };
  if (has_path({})) return {"path from all to all"};
  if (has_path({.from = first})) return {fmt::format("path from {} to all", first)};
  if (has_path({.to = first})) return {fmt::format("path from all to {}", first)};
  return {};
}

// Each two vertices that the test names before its edges, and then the first and the last vertex.
std::vector<std::pair<Term, Term>> possible_ends(const Graphs& graphs,
                                                 std::span<Column* const> scalars) {
  const Column& count = graphs.vertices();
  const std::int64_t first = graphs.first_vertex();
  const auto may_be_vertex = [&](const Column& scalar) {
    return scalar.type == format::Type::integer && !scalar.is_count && scalar.range.low >= first &&
           compare(scalar, count).above == 0;
  };
  std::vector<std::pair<Term, Term>> ends;
  for (std::size_t i = 1; i < scalars.size(); ++i) {
    if (may_be_vertex(*scalars[i - 1]) && may_be_vertex(*scalars[i]))
      ends.emplace_back(term_of(*scalars[i - 1]), term_of(*scalars[i]));
  }
  ends.emplace_back(Term{std::to_string(first), [first](std::size_t) { return first; }},
                    Term{with_offset(count.name, first - 1),
                         [&count, first](std::size_t test) { return count[test] + first - 1; }});
  return ends;
}

// Whether the path always existed, although there often was none to some other vertex.
bool is_path_promised(const Graphs& graphs, const Term& from, const Term& to, bool is_directed) {
  std::size_t breaks = 0;
  for (const std::size_t test : graphs.tests()) {
    const auto leads_to = [&](format::Wide end) {
      const Path path{format::narrow(from.in_row(test)), format::narrow(end)};
      return graphs.keeps(test, {.directed = is_directed, .path = path});
    };
    if (graphs.vertices()[test] < 1 || !leads_to(to.in_row(test))) return false;
    breaks += !leads_to(graphs.first_vertex() + unrelated_row(test, graphs.vertices()[test]));
  }
  return breaks >= kExpectedBreaks;
}

}  // namespace

Clauses path_rule(const ExampleStats& stats, const Table& edges, const Clauses& properties,
                  bool is_first_guess) {
  const bool is_directed = std::ranges::count(properties, "directed") > 0;
  // Such a graph has every path anyway.
  if (!is_directed && std::ranges::count(properties, "connected") > 0) return {};
  const Graphs graphs(edges);
  if (is_directed && (edges.tests.size() >= kManyEdges || is_first_guess)) {
    if (Clauses rule = path_with_all_vertices(graphs); !rule.empty()) return rule;
  }
  if (!stats.is_large_sample) return {};
  for (const auto& [from, to] :
       possible_ends(graphs, stats.scalars_before(edges.columns[0], edges))) {
    if (is_path_promised(graphs, from, to, is_directed))
      return {fmt::format("path from {} to {}", from.text, to.text)};
  }
  return {};
}

}  // namespace refute::inference
