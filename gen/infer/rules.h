// The rules that held in every example, as clauses of a format. Columns must have their names.
#pragma once

#include <optional>
#include <string>

#include "gen/infer/draft.h"
#include "gen/infer/example_stats.h"

namespace refute::inference {

// Whether there was a fair chance for a rule to fail.
enum class Evidence { none, by_chance, firm };

// `sorted` and the like, or `permutation`; empty if none held.
std::string order_of(const Column& column, const Table& table);
// The evidence that no run has the same values twice in these columns.
Evidence distinctness(const Table& table, std::size_t first_column, std::size_t columns);

// The relations between the columns of one row.
Clauses row_relations(const Table& table);
// The relations between a scalar and the scalars before it, and its parity.
Clauses scalar_relations(const ExampleStats& stats, const Column& scalar);
// Whether it never exceeded a scalar that counts something.
bool is_under_a_count(const ExampleStats& stats, const Column& scalar);

// Such as `count "S" in row = 1`.
Clauses letter_counts(const Column& column, const Table& table, std::size_t tests);

// The properties of the graph whose edges start the rows, if that is what they are.
std::optional<Clauses> graph_properties(const Table& table);

}  // namespace refute::inference
