// Writes the values of one line of input, with the rules that held for them.
#pragma once

#include <set>
#include <string>

#include "gen/infer/draft/draft_builder.h"
#include "gen/infer/draft/format_writer.h"
#include "gen/infer/rules/column_rules.h"
#include "gen/infer/rules/grid_rules.h"

namespace refute::inference {

// Such as `2*n+1`.
std::string write_count(const Column& column, const Count& count);

// The section that a line belongs to. A matrix or a polygon has its rules in the heading.
struct EnclosingSection {
  const SectionStats* stats = nullptr;
  GridRules grid;
  bool is_polygon = false;
};

class LineWriter {
 public:
  LineWriter(ExampleStats& stats, Fit fit, DraftBuilder& out)
      : stats_(stats), fit_(fit), out_(out) {}

  void enter(EnclosingSection section) { section_ = std::move(section); }
  void add_input_line(LineStats& line, std::size_t depth, bool repeats,
                      const Clauses& conditions = {}, const Clauses& rules_of_kind = {});
  // `is_sequence` says that the rows of a run are the rounds of one loop.
  void add_values(Table& table, std::size_t first, bool is_sequence);

  bool has_rules() const { return fit_ >= Fit::plausible; }
  bool is_first_guess() const {
    return fit_ == Fit::narrowest && stats_.structure == Structure::guessed;
  }
  Clauses relations(const Table& table, bool is_sequence = true) const;
  // Whether to write `distinct`, on this evidence.
  bool keeps(Evidence evidence, const std::string& subject);
  // The rules on a whole test, which follow its last line.
  const Clauses& totals() const { return totals_; }

 private:
  bool has_parts(const Column& column) const { return has_rules() && !column.parts.empty(); }
  Clauses add_parts(const Column& column);
  void add_short_order(const Column& column, const Table& table);
  void add_array(LineStats& line);
  void add_rules_on_single_values(const Table& line);
  void add_rules_on_line(const Table& line, bool repeats, bool is_in_each_round);
  void add_choice(LineStats& choice, std::size_t depth);

  ExampleStats& stats_;
  Fit fit_;
  DraftBuilder& out_;
  EnclosingSection section_;
  Clauses totals_;
  std::set<const Column*> with_exact_sums_;
  const Column* latest_word_ = nullptr;  // or big integer, of those that come once in a test
};

}  // namespace refute::inference
