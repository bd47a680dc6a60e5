#include "gen/infer/draft/format_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <utility>

#include "gen/infer/rules/column_rules.h"
#include "gen/infer/rules/differences.h"
#include "gen/infer/rules/grid_rules.h"
#include "gen/infer/rules/letter_counts.h"
#include "gen/infer/rules/named_cells.h"
#include "gen/infer/rules/query_rules.h"
#include "gen/infer/rules/relations.h"
#include "gen/infer/rules/shape_rules.h"
#include "gen/infer/rules/shared_values.h"
#include "gen/infer/rules/whole_test_rules.h"
#include "gen/infer/rules/word_rules.h"

namespace refute::inference {
namespace {

std::string write_count(const Column& column, const Count& count) {
  const std::string scale = count.scale > 1 ? fmt::format("{}*", count.scale) : "";
  return with_offset(scale + write_growth(count.growth, column.name), count.offset);
}

std::string write_rounds(const SectionStats& part) {
  const Count& count = part.section.count;
  return write_count(*part.count, count) +
         (count.second ? count.second->sign + part.second_count->name : "");
}

std::string write_triangle_row(const LineShape& shape, const SectionStats& part) {
  const Count& rounds = part.section.count;
  if (shape.tail == Tail::growing) return with_offset("position", shape.count.offset);
  return with_offset(write_count(*part.count, {.scale = rounds.scale}) + "-position",
                     shape.count.offset + rounds.offset + 1);
}

bool has_distinct_column(const Table& table) {
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (distinctness(table, i, 1) == Evidence::firm) return true;
  }
  return false;
}

// Whether the input is only this number, and that many rounds of several lines.
bool counts_rounds_like_tests(const ExampleStats& stats, const Column& column) {
  const SectionStats& last = stats.sections.back();
  return stats.tests == Extent::once && stats.sections.size() == 2 && stats.scalars.size() == 1 &&
         last.count == &column && last.section.count.is_plain() && last.lines.size() > 1;
}

class FormatWriter {
 public:
  FormatWriter(ExampleStats& stats, Fit fit) : stats_(stats), fit_(fit) {}

  Draft write() {
    untie_weights(stats_);
    name_columns(stats_);
    if (stats_.tests == Extent::counted) {
      Range tests = stats_.tests_per_example;
      if (fit_ < Fit::seen) tests.low = std::min<std::int64_t>(tests.low, 1);
      if (!has_rules()) tests.high = 1'000'000'000;
      add_domain({.name = "t", .range = tests, .is_size = true, .counts_tests = true, .key = "t"});
      add_text("\nrepeat t:\n");
      loops_.emplace_back("t");
    } else if (stats_.tests != Extent::once) {
      add_text("repeat ");
      loops_.push_back(add_open_end(stats_.tests, stats_.tests_per_example, stats_.sentinel));
      if (!loops_.back().empty()) draft_[loops_.back()].counts_tests = true;
      add_text(":\n");
    }
    const std::size_t depth = loops_.size();
    for (SectionStats& section : stats_.sections) add_section(section, depth);
    draft_.pieces.push_back({std::string(2 * depth, ' '), {}, totals_, RulePlace::own_lines});
    if (depth > 0) draft_.pieces.push_back({.place = RulePlace::own_lines});
    return std::move(draft_);
  }

 private:
  bool has_rules() const { return fit_ >= Fit::plausible; }

  Clauses relations(const Table& table, bool is_sequence = true) const {
    return row_relations(stats_, table, is_sequence, fit_ == Fit::narrowest);
  }

  void add_text(std::string text) { draft_.pieces.push_back({std::move(text)}); }
  void add_rules(const Clauses& rules) { append(draft_.pieces.back().rules, rules); }

  void add_domain(Domain domain) {
    if (!loops_.empty()) {
      domain.repeated_by = loops_.front();
      domain.counted_by = loops_.back();
    }
    draft_.pieces.push_back({.domain = std::move(domain)});
  }

  // A count that the input does not state. This gives its key.
  std::string add_amount(Range range) {
    const std::string key = std::to_string(draft_.pieces.size());
    add_domain({.range = range, .is_size = true, .key = key});
    return key;
  }

  void start_line(std::size_t depth) {
    add_text(std::string(2 * depth, ' '));
    is_line_empty_ = true;
  }

  void add_blank_line_before(const LineStats& line, Where where, std::size_t depth) {
    if (stats_.needs_blank_line_before(line, where))
      add_text(std::string(2 * depth, ' ') + "blank line\n");
  }

  void start_clause(const std::string& text) {
    add_text((std::exchange(is_line_empty_, false) ? "" : ", ") + text);
  }

  void end_line() {
    if (!maybe_distinct_.empty()) {
      add_text(fmt::format("  # distinct{} perhaps by chance: {}",
                           stats_.is_large_sample ? "" : " too,",
                           fmt::join(maybe_distinct_, ", ")));
    }
    maybe_distinct_.clear();
    add_text("\n");
  }

  // It is safer to keep a rule that may have held by chance. But a few examples obey nearly any
  // rule, so their reader only gets a note.
  bool keeps(Evidence evidence, const std::string& subject) {
    if (evidence == Evidence::by_chance && fit_ == Fit::seen) maybe_distinct_.push_back(subject);
    return evidence == Evidence::firm ||
           (evidence == Evidence::by_chance && (fit_ != Fit::seen || stats_.is_large_sample));
  }

  // This gives the key of its count, if that may vary.
  std::string add_open_end(Extent extent, Range rounds, const std::string& sentinel) {
    const bool is_constant = extent == Extent::to_end && rounds.low == rounds.high;
    // Small samples often have one or two lines each, by chance.
    const bool seems_fixed = is_constant && rounds.low > 2 && stats_.example_count > 1;
    if ((is_constant && stats_.is_large_sample) || (seems_fixed && fit_ == Fit::seen)) {
      add_text(std::to_string(rounds.low));
      return "";
    }
    if (fit_ == Fit::plausible) rounds.low = std::min<std::int64_t>(rounds.low, 1);
    const std::string key = add_amount(fit_counts(rounds, fit_));
    draft_[key].seems_fixed = seems_fixed;
    add_text(extent == Extent::to_end ? " until end" : " until \"" + sentinel + '"');
    return key;
  }

  // This gives the key of their count, if that may vary.
  std::string add_rounds(const SectionStats& part) {
    if (part.count == nullptr && !part.side)
      return add_open_end(part.section.extent, part.rounds, part.section.sentinel);
    add_text(part.side ? part.side->name : write_rounds(part));
    return part.side ? "" : part.count->name;
  }

  bool has_parts(const Column& column) const { return has_rules() && !column.parts.empty(); }

  // This gives their names.
  Clauses add_parts(const Column& column) {
    Clauses names;
    for (const WordPart& part : column.parts) {
      if (!names.empty()) add_text(" & ");
      if (!part.before.empty()) add_text(fmt::format("\"{}\" & ", part.before));
      const std::string& name =
          names.emplace_back(fmt::format("{}_{}", column.name, names.size() + 1));
      add_domain({.name = name,
                  .type = part.letters.empty() ? format::Type::integer : format::Type::word,
                  .range = part.range,
                  .digits = part.digits,
                  .is_part = true,
                  .letters = part.letters,
                  .is_size = !part.letters.empty() && part.range.high > 1,
                  .key = name});
      if (!part.letters.empty()) draft_[name].cells = {part.example};
      if (!part.after.empty()) add_text(fmt::format(" & \"{}\"", part.after));
    }
    add_rules(days_in_month(column, names));
    return names;
  }

  // A guess starts with even such an order. A validator can show a true one later.
  void add_short_order(const Column& column, const Table& table) {
    constexpr std::size_t kLeastSteps = 4;
    if (fit_ != Fit::narrowest || stats_.structure == Structure::evident) return;
    const std::string order = order_of(column, table, kLeastSteps);
    if (order.empty()) return;
    add_rules({order});
    draft_.pieces.back().domain->has_short_order = true;
  }

  // `is_sequence` says that the rows of a run are the rounds of one loop.
  void add_values(Table& table, std::size_t first, bool is_sequence) {
    for (std::size_t i = first; i < table.columns.size(); ++i) {
      Column& column = table.columns[i];

      start_clause("");
      if (has_parts(column)) {
        const Clauses names = add_parts(column);
        if (is_sequence && keeps(distinctness(table, i, 1), column.name))
          add_rules({fmt::format("distinct ({})", fmt::join(names, ", "))});
        continue;
      }
      Domain domain = domain_of(column, stats_, fit_);
      if (grid_.off_diagonal && fit_ != Fit::plausible) domain.range.low = grid_.off_diagonal->low;
      domain.counts_up = is_sequence && counts_up(column, table);
      domain.counts_tests = counts_rounds_like_tests(stats_, column);
      const bool is_listed = domain.type == format::Type::set;
      add_domain(std::move(domain));
      if (!has_rules() || grid_.is_matrix || is_polygon_) continue;
      const std::string order = is_sequence ? order_of(column, table) : "";
      if (!order.empty()) add_rules({order});
      if (is_sequence && order.empty()) add_short_order(column, table);
      if (is_sequence && column.is_parent) add_rules({"acyclic"});
      if (is_sequence && order.empty() && keeps(distinctness(table, i, 1), column.name))
        add_rules({"distinct"});
      const bool has_many =
          column.type == format::Type::word || column.cells.size() > stats_.test_count;
      if (!is_listed) add_rules(value_rules(column));
      add_rules(distinct_letters(column));
      add_rules(letters_never_at_ends(column));
      add_rules(shared_values(stats_, column, table));
      if (has_many && (column.type == format::Type::word || !column.is_count))
        append(totals_, letter_counts(stats_, column, table));
      if (!is_sequence) continue;
      const Clauses exact_sums = sum_rules(stats_, column, table);
      append(totals_, exact_sums.empty() ? rules_on_all_values(stats_, column, table) : exact_sums);
      if (!exact_sums.empty()) with_exact_sums_.insert(&column);
    }
  }

  void add_array(LineStats& line) {
    start_clause("");
    if (line.count != nullptr) {
      if (line.factor != nullptr) add_text(line.factor->name + "*");
      const Count& count = line.shape.count;
      add_text(write_count(*line.count, {.offset = count.offset, .growth = count.growth}));
      loops_.push_back(line.count->name);
    } else if (part_->side) {
      add_text(part_->side->name);
      loops_.emplace_back();
    } else if (line.shape.tail == Tail::growing || line.shape.tail == Tail::shrinking) {
      add_text(write_triangle_row(line.shape, *part_));
      loops_.push_back(loops_.back());
    } else {
      Range elements = line.elements;
      if (fit_ == Fit::plausible && !stats_.is_large_sample)
        elements.low = std::min<std::int64_t>(elements.low, 1);
      const bool is_constant = line.shape.tail == Tail::constant && stats_.is_large_sample;
      loops_.push_back(add_amount(is_constant ? elements : fit_counts(elements, fit_)));
    }
    const bool is_record = line.array.columns.size() > 1 || has_parts(line.array.columns[0]);
    add_text(is_record ? " of (" : " of ");
    is_line_empty_ = true;
    add_values(line.array, 0, true);
    if (has_rules()) add_rules(relations(line.array));
    if (is_record) add_text(")");
    if (has_rules()) add_rules(distinct_pairs(line.array, 2));
    for (const Column& column : line.array.columns) {
      if (has_rules() && !with_exact_sums_.contains(&column))
        add_rules(sum_limit(stats_, column, line.array));
    }
    if (has_rules() && line.shape.tail == Tail::open)
      add_rules(line_length_limit(stats_, line.array.columns[0], line.array));
    loops_.pop_back();
  }

  // For values that come once in a test.
  void add_rules_on_single_values(const Table& line) {
    for (const Column& column : line.columns) {
      if (std::ranges::count(stats_.scalars, &column) > 0) {
        add_rules(scalar_relations(stats_, column, line, fit_ == Fit::narrowest));
        add_rules(divisibility_rules(stats_, column));
      }
      if (column.type != format::Type::word && column.type != format::Type::set) continue;
      if (latest_word_ != nullptr) add_rules(different_words(*latest_word_, column));
      latest_word_ = &column;
    }
  }

  void add_rules_on_line(const Table& line, bool repeats, bool is_in_each_round) {
    if (repeats) {
      add_rules(relations(line, is_in_each_round));
    } else {
      add_rules_on_single_values(line);
    }
    if (repeats && is_in_each_round) add_rules(distinct_pairs(line, 3));
    for (std::size_t i = 0; i < line.columns.size() && repeats; ++i) {
      const Column& column = line.columns[i];
      if (is_in_each_round) add_rules(letter_counts_of_each_word(stats_, column));
      if (is_in_each_round && !with_exact_sums_.contains(&column) && part_->inner_count == nullptr)
        append(totals_, sum_limit(stats_, column, line));
      if (!is_in_each_round && stats_.is_large_sample && distinctness(line, i, 1) == Evidence::firm)
        totals_.push_back(fmt::format("distinct ({})", column.name));
    }
    add_rules(never_all_least(line));
    add_rules(coprime_pairs(line));
    if (repeats) add_rules(divisible_pairs(line));
    for (auto earlier = stats_.sections.begin(); &*earlier != part_; ++earlier)
      add_rules(named_cells(stats_, *earlier, line));
  }

  void add_choice(LineStats& choice, std::size_t depth) {
    // A smaller input seldom needs every kind of query to be plausible.
    if (fit_ >= Fit::seen) append(totals_, counts_of_kinds(stats_, choice));
    for (std::size_t kind = 0; kind < choice.choices.size(); ++kind) {
      add_input_line(choice.choices[kind], depth, true,
                     has_rules() ? preconditions(stats_, choice, kind) : Clauses(),
                     has_rules() ? references_to_earlier_queries(choice, kind) : Clauses());
    }
  }

  void add_input_line(LineStats& line, std::size_t depth, bool repeats,
                      const Clauses& conditions = {}, const Clauses& rules_of_kind = {}) {
    if (!line.choices.empty()) return add_choice(line, depth);
    const std::string_view tag = line.shape.tag;
    start_line(depth);
    if (!tag.empty()) start_clause(write_fixed(tag));
    add_rules(conditions);
    add_values(line.head, 0, repeats && tag.empty());
    if (has_rules() && !is_polygon_) add_rules_on_line(line.head, repeats, tag.empty());
    add_rules(rules_of_kind);
    if (line.shape.tail != Tail::none) add_array(line);
    add_values(line.last, 0, false);
    if (!line.shape.terminator.empty()) start_clause(std::string(line.shape.terminator));
    end_line();
  }

  bool add_graph(SectionStats& part, std::size_t depth) {
    Table& table = part.lines[0].head;
    std::optional<Clauses> properties = graph_properties(part);
    if (fit_ == Fit::bare || !properties) return false;
    const Column& vertices = *table.columns[0].limit;
    const std::string edges = write_rounds(part);
    const auto makes_tree = [](const std::string& rule) {
      return rule == "connected" || rule == "acyclic";
    };
    const bool is_tree =
        edges == vertices.name + "-1" && std::ranges::count_if(*properties, makes_tree) == 2;
    if (is_tree) std::erase_if(*properties, makes_tree);
    start_line(depth);
    start_clause(is_tree ? "tree " + vertices.name
                         : fmt::format("graph {} with {} edges", vertices.name, edges));
    if (table.columns[0].stays_below) add_text(" from 0");
    table.columns[0].name = "u";
    table.columns[1].name = "v";
    loops_.push_back(part.count->name);
    add_values(table, 2, true);
    loops_.pop_back();
    draft_.pieces.push_back({.place = RulePlace::graph});
    if (has_rules()) add_rules(*properties);
    if (has_rules()) add_rules(relations(table));
    // A few edges keep some formula by chance, such as `v <= u+1` on a path.
    const bool has_few_edges = fit_ == Fit::seen && !stats_.is_large_sample;
    std::erase_if(draft_.pieces.back().rules, [&](const std::string& rule) {
      const bool is_bound = rule.find_first_of("<>") != std::string::npos;
      return rule == "u != v" || (has_few_edges && is_bound && rule != "u < v");
    });
    end_line();
    return true;
  }

  void add_inner_repeat(LineStats& line, const Column& count, std::size_t depth) {
    start_line(depth);
    add_text("repeat " + count.name + ":\n");
    loops_.push_back(count.name);
    add_input_line(line, depth + 1, true);
    loops_.pop_back();
  }

  void add_section(SectionStats& part, std::size_t depth) {
    const Section& section = part.section;
    part_ = &part;
    const bool is_spaced = section.extent > Extent::unless_zero &&
                           stats_.needs_blank_line_before(part.lines[0], Where::in_each_round);
    if (section.extent != Extent::unless_zero && !is_spaced)
      add_blank_line_before(part.lines[0], Where::in_first_round, depth);
    if (section.extent <= Extent::unless_zero) return add_input_line(part.lines[0], depth, false);
    if (add_graph(part, depth)) return;
    start_line(depth);
    add_text("repeat ");
    loops_.push_back(add_rounds(part));
    draft_.pieces.push_back({.place = RulePlace::rounds});
    if (has_rules()) grid_ = find_grid_rules(stats_, part);
    add_rules(grid_.rules);
    const LineStats& first = part.lines[0];
    const std::size_t columns = first.head.columns.size();
    const bool has_records = has_rules() && columns > 1 && first.shape.tail == Tail::none;
    const Clauses polygon =
        has_records && part.lines.size() == 1 ? polygon_properties(first.head) : Clauses();
    add_rules(polygon);
    is_polygon_ = !polygon.empty();
    if (has_records && !is_polygon_ && !has_distinct_column(first.head) &&
        distinct_pairs(first.head, 3).empty() &&
        keeps(distinctness(first.head, 0, columns), "the lines")) {
      add_rules({"distinct"});
    }
    const bool is_choice = part.lines.size() == 1 && !first.choices.empty();
    add_text(is_choice ? ", one of:" : ":");
    end_line();
    for (LineStats& line : part.lines) {
      if (line.is_in_inner_repeat) {
        add_inner_repeat(line, *part.inner_count, depth + 1);
        continue;
      }
      if (!is_choice && (!section.inner || &line == &first))
        add_blank_line_before(line, Where::in_each_round, depth + 1);
      const bool has_heading = !is_choice && !line.choices.empty();
      if (has_heading) add_text(std::string(2 * depth + 2, ' ') + "one of:\n");
      add_input_line(line, depth + (has_heading ? 2 : 1), true);
    }
    grid_ = {};
    is_polygon_ = false;
    loops_.pop_back();
  }

  ExampleStats& stats_;
  Fit fit_;
  Draft draft_;
  const SectionStats* part_ = nullptr;  // the section being written
  GridRules grid_;                      // of that section
  bool is_polygon_ = false;
  bool is_line_empty_ = true;
  std::vector<std::string> loops_;  // the keys of their counts, the outermost first
  Clauses totals_;                  // they follow the last section
  std::set<const Column*> with_exact_sums_;
  const Column* latest_word_ = nullptr;  // of those that come once in a test
  Clauses maybe_distinct_;               // about the line being written
};

}  // namespace

Draft write_format(ExampleStats& stats, Fit fit) { return FormatWriter(stats, fit).write(); }

}  // namespace refute::inference
