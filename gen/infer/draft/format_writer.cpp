// Writes the tests and sections of a format: its repeats, graphs and grids.
#include "gen/infer/draft/format_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gen/infer/draft/line_writer.h"
#include "gen/infer/rules/graph_rules.h"
#include "gen/infer/rules/path_rules.h"
#include "gen/infer/rules/polygon_rules.h"

namespace refute::inference {
namespace {

std::string write_rounds(const SectionStats& part) {
  const Count& count = part.section.count;
  return write_count(*part.count, count) +
         (count.second ? count.second->sign + part.second_count->name : "");
}

bool has_distinct_column(const Table& table) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (distinctness(table, i, 1) == Evidence::firm) return true;
  }
  return false;
}

bool is_one_choice(const SectionStats& part) {
  return part.lines.size() == 1 && !part.lines[0].choices.empty();
}

class FormatWriter {
 public:
  FormatWriter(ExampleStats& stats, Fit fit) : stats_(stats), fit_(fit), lines_(stats, fit, out_) {}

  Draft write() {
    untie_weights(stats_);
    name_columns(stats_);
    if (stats_.tests == Extent::counted) {
      Range tests = stats_.tests_per_example;
      if (fit_ < Fit::seen) tests.low = std::min<std::int64_t>(tests.low, 1);
      if (!lines_.has_rules()) tests.high = 1'000'000'000;
      out_.add_domain(
          {.name = "t", .range = tests, .is_size = true, .counts_tests = true, .key = "t"});
      out_.add_text("\nrepeat t:\n");
      out_.enter_loop("t");
    } else if (stats_.tests != Extent::once) {
      out_.add_text("repeat ");
      out_.enter_loop(add_open_end(stats_.tests, stats_.tests_per_example, stats_.sentinel));
      if (!out_.loops().back().empty()) out_.draft()[out_.loops().back()].counts_tests = true;
      out_.add_text(":\n");
    }
    const std::size_t depth = out_.loops().size();
    for (SectionStats& section : stats_.sections) add_section(section, depth);
    out_.add_lines_of_rules(lines_.totals(), depth);
    if (depth > 0) out_.add_lines_of_rules({}, 0);
    return std::move(out_.draft());
  }

 private:
  void add_blank_line_before(const LineStats& line, Where where, std::size_t depth) {
    if (stats_.needs_blank_line_before(line, where)) out_.add_line("blank line", depth);
  }

  // This gives the key of its count, if that may vary.
  std::string add_open_end(Extent extent, Range rounds, const std::string& sentinel) {
    const bool is_constant = extent == Extent::to_end && rounds.low == rounds.high;
    // Small samples often have one or two lines each, by chance.
    const bool seems_fixed = is_constant && rounds.low > 2 && stats_.example_count > 1;
    if ((is_constant && stats_.is_large_sample) || (seems_fixed && fit_ == Fit::seen)) {
      out_.add_text(std::to_string(rounds.low));
      return "";
    }
    if (fit_ == Fit::plausible) rounds.low = std::min<std::int64_t>(rounds.low, 1);
    const std::string key = out_.add_amount(fit_counts(rounds, fit_));
    out_.draft()[key].seems_fixed = seems_fixed;
    out_.add_text(extent == Extent::to_end ? " until end" : " until \"" + sentinel + '"');
    return key;
  }

  // This gives the key of their count, if that may vary.
  std::string add_rounds(const SectionStats& part) {
    if (part.count == nullptr && !part.side)
      return add_open_end(part.section.extent, part.rounds, part.section.sentinel);
    out_.add_text(part.side ? part.side->name : write_rounds(part));
    return part.side ? "" : part.count->name;
  }

  bool add_graph(SectionStats& part, std::size_t depth) {
    Table& table = part.lines[0].head;
    std::optional<Clauses> properties = graph_properties(part, lines_.is_first_guess());
    if (fit_ == Fit::bare || !properties) return false;
    if (lines_.has_rules())
      append(*properties, path_rule(stats_, table, *properties, lines_.is_first_guess()));
    const Column& vertices = *table.columns[0].limit;
    const std::string edges = write_rounds(part);
    const auto makes_tree = [](const std::string& rule) {
      return rule == "connected" || rule == "acyclic";
    };
    const bool is_tree =
        edges == vertices.name + "-1" && std::ranges::count_if(*properties, makes_tree) == 2;
    if (is_tree) std::erase_if(*properties, makes_tree);
    out_.start_line(depth);
    out_.start_clause(is_tree ? "tree " + vertices.name
                              : fmt::format("graph {} with {} edges", vertices.name, edges));
    if (table.columns[0].stays_below) out_.add_text(" from 0");
    table.columns[0].name = "u";
    table.columns[1].name = "v";
    out_.enter_loop(part.count->name);
    lines_.add_values(table, 2, true);
    out_.leave_loop();
    out_.start_rules(RulePlace::graph);
    if (lines_.has_rules()) out_.add_rules(*properties);
    if (lines_.has_rules()) out_.add_rules(lines_.relations(table));
    // A few edges keep some formula by chance, such as `v <= u+1` on a path.
    const bool has_few_edges = fit_ == Fit::seen && !stats_.is_large_sample;
    std::erase_if(out_.last_piece().rules, [&](const std::string& rule) {
      const bool is_bound = rule.find_first_of("<>") != std::string::npos;
      return rule == "u != v" || (has_few_edges && is_bound && rule != "u < v");
    });
    out_.end_line();
    return true;
  }

  void add_inner_repeat(LineStats& line, const Column& count, std::size_t depth) {
    out_.add_line("repeat " + count.name + ":", depth);
    out_.enter_loop(count.name);
    lines_.add_input_line(line, depth + 1, true);
    out_.leave_loop();
  }

  void add_heading(SectionStats& part, std::size_t depth) {
    out_.start_line(depth);
    out_.add_text("repeat ");
    out_.enter_loop(add_rounds(part));
    out_.start_rules(RulePlace::rounds);
    const GridRules grid = lines_.has_rules() ? find_grid_rules(stats_, part) : GridRules();
    out_.add_rules(grid.rules);
    const LineStats& first = part.lines[0];
    const std::size_t columns = first.head.columns.size();
    const bool has_records = lines_.has_rules() && columns > 1 && first.shape.tail == Tail::none;
    const Clauses polygon =
        has_records && part.lines.size() == 1 ? polygon_properties(first.head) : Clauses();
    out_.add_rules(polygon);
    lines_.enter({&part, grid, !polygon.empty()});
    if (has_records && polygon.empty() && !has_distinct_column(first.head) &&
        distinct_pairs(first.head, 3).empty() &&
        lines_.keeps(distinctness(first.head, 0, columns), "the lines")) {
      out_.add_rules({"distinct"});
    }
    out_.add_text(is_one_choice(part) ? ", one of:" : ":");
    out_.end_line();
  }

  void add_section(SectionStats& part, std::size_t depth) {
    const Section& section = part.section;
    lines_.enter({&part});
    const bool is_spaced = section.extent > Extent::unless_zero &&
                           stats_.needs_blank_line_before(part.lines[0], Where::in_each_round);
    if (section.extent != Extent::unless_zero && !is_spaced)
      add_blank_line_before(part.lines[0], Where::in_first_round, depth);
    if (section.extent <= Extent::unless_zero)
      return lines_.add_input_line(part.lines[0], depth, false);
    if (add_graph(part, depth)) return;
    add_heading(part, depth);
    const bool is_choice = is_one_choice(part);
    for (LineStats& line : part.lines) {
      if (line.is_in_inner_repeat) {
        add_inner_repeat(line, *part.inner_count, depth + 1);
        continue;
      }
      if (!is_choice && (!section.inner || &line == &part.lines[0]))
        add_blank_line_before(line, Where::in_each_round, depth + 1);
      const bool has_heading = !is_choice && !line.choices.empty();
      if (has_heading) out_.add_line("one of:", depth + 1);
      lines_.add_input_line(line, depth + (has_heading ? 2 : 1), true);
    }
    out_.leave_loop();
  }

  ExampleStats& stats_;
  Fit fit_;
  DraftBuilder out_;
  LineWriter lines_;
};

}  // namespace

Draft write_format(ExampleStats& stats, Fit fit) { return FormatWriter(stats, fit).write(); }

}  // namespace refute::inference
