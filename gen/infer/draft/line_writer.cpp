#include "gen/infer/draft/line_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "gen/infer/rules/dates.h"
#include "gen/infer/rules/differences.h"
#include "gen/infer/rules/letter_counts.h"
#include "gen/infer/rules/list_rules.h"
#include "gen/infer/rules/named_cells.h"
#include "gen/infer/rules/query_rules.h"
#include "gen/infer/rules/relations.h"
#include "gen/infer/rules/shared_values.h"
#include "gen/infer/rules/whole_test_rules.h"
#include "gen/infer/rules/word_rules.h"

namespace refute::inference {
namespace {

std::string write_triangle_row(const LineShape& shape, const SectionStats& part) {
  const Count& rounds = part.section.count;
  if (shape.tail == Tail::growing) return with_offset("position", shape.count.offset);
  return with_offset(write_count(*part.count, {.scale = rounds.scale}) + "-position",
                     shape.count.offset + rounds.offset + 1);
}

// Whether the input is only this number, and that many rounds of several lines.
bool counts_rounds_like_tests(const ExampleStats& stats, const Column& column) {
  const SectionStats& last = stats.sections.back();
  return stats.tests == Extent::once && stats.sections.size() == 2 && stats.scalars.size() == 1 &&
         last.count == &column && last.section.count.is_plain() && last.lines.size() > 1;
}

}  // namespace

std::string write_count(const Column& column, const Count& count) {
  const std::string scale = count.scale > 1 ? fmt::format("{}*", count.scale) : "";
  return with_offset(scale + write_growth(count.growth, column.name), count.offset);
}

Clauses LineWriter::relations(const Table& table, bool is_sequence) const {
  return row_relations(stats_, table, is_sequence, fit_ == Fit::narrowest);
}

// It is safer to keep a rule that may have held by chance. But a few examples obey nearly any
// rule, so their reader only gets a note.
bool LineWriter::keeps(Evidence evidence, const std::string& subject) {
  if (evidence == Evidence::by_chance && fit_ == Fit::seen) {
    out_.comment_on_line(
        fmt::format("distinct{} perhaps by chance", stats_.is_large_sample ? "" : " too,"),
        subject);
  }
  return evidence == Evidence::firm ||
         (evidence == Evidence::by_chance && (fit_ != Fit::seen || stats_.is_large_sample));
}

// This gives their names.
Clauses LineWriter::add_parts(const Column& column) {
  Clauses names;
  for (const WordPart& part : column.parts) {
    if (!names.empty()) out_.add_text(" & ");
    if (!part.before.empty()) out_.add_text(fmt::format("\"{}\" & ", part.before));
    const std::string& name =
        names.emplace_back(fmt::format("{}_{}", column.name, names.size() + 1));
    out_.add_domain({.name = name,
                     .type = part.letters.empty() ? format::Type::integer : format::Type::word,
                     .range = part.range,
                     .digits = part.digits,
                     .is_part = true,
                     .letters = part.letters,
                     .is_size = !part.letters.empty() && part.range.high > 1,
                     .key = name});
    if (!part.letters.empty()) out_.draft()[name].cells = {part.example};
    if (!part.after.empty()) out_.add_text(fmt::format(" & \"{}\"", part.after));
  }
  out_.add_rules(days_in_month(column, names));
  return names;
}

// A guess starts with even such an order. A validator can show a true one later.
void LineWriter::add_short_order(const Column& column, const Table& table) {
  constexpr std::size_t kLeastSteps = 4;
  if (!is_first_guess()) return;
  const std::string order = order_of(column, table, kLeastSteps);
  if (order.empty()) return;
  out_.add_rules({order});
  out_.last_piece().domain->has_short_order = true;
}

void LineWriter::add_values(Table& table, std::size_t first, bool is_sequence) {
  for (std::size_t i = first; i < table.columns.size(); ++i) {
    Column& column = table.columns[i];
    out_.start_clause("");
    if (has_parts(column)) {
      const Clauses names = add_parts(column);
      if (is_sequence && keeps(distinctness(table, i, 1), column.name))
        out_.add_rules({fmt::format("distinct ({})", fmt::join(names, ", "))});
      continue;
    }
    Domain domain = domain_of(column, stats_, fit_);
    if (section_.grid.off_diagonal && fit_ != Fit::plausible)
      domain.range.low = section_.grid.off_diagonal->low;
    domain.counts_up = is_sequence && counts_up(column, table);
    domain.counts_tests = counts_rounds_like_tests(stats_, column);
    const bool is_listed = domain.type == format::Type::set;
    out_.add_domain(std::move(domain));
    if (!has_rules() || section_.grid.is_matrix || section_.is_polygon) continue;
    const std::string order = is_sequence ? order_of(column, table) : "";
    if (!order.empty()) out_.add_rules({order});
    if (is_sequence && order.empty()) add_short_order(column, table);
    if (is_sequence && column.is_parent) out_.add_rules({"acyclic"});
    if (is_sequence && order.empty() && keeps(distinctness(table, i, 1), column.name))
      out_.add_rules({"distinct"});
    if (is_sequence && order.empty() && keeps(distinctness_except_zero(column, table), column.name))
      out_.add_rules({"distinct except 0"});
    const bool has_many =
        column.type == format::Type::word || column.cells.size() > stats_.test_count;
    if (!is_listed) out_.add_rules(value_rules(column));
    out_.add_rules(distinct_letters(column));
    out_.add_rules(first_letters(stats_, column, table));
    out_.add_rules(letters_never_at_ends(column));
    out_.add_rules(shared_values(stats_, column, table));
    if (has_many && (column.type == format::Type::word || !column.is_count))
      append(totals_, letter_counts(stats_, column, table));
    if (!is_sequence) continue;
    out_.add_rules(equal_lengths(column, table));
    out_.add_rules(different_neighbours(column, table));
    append(totals_, rules_on_ends(stats_, column, table));
    const Clauses exact_sums = sum_rules(stats_, column, table);
    append(totals_, exact_sums.empty() ? rules_on_all_values(stats_, column, table) : exact_sums);
    if (!exact_sums.empty()) with_exact_sums_.insert(&column);
  }
}

void LineWriter::add_array(LineStats& line) {
  out_.start_clause("");
  if (line.count != nullptr) {
    if (line.factor != nullptr) out_.add_text(line.factor->name + "*");
    const Count& count = line.shape.count;
    out_.add_text(write_count(*line.count, {.offset = count.offset, .growth = count.growth}));
    out_.enter_loop(line.count->name);
  } else if (section_.stats->side) {
    out_.add_text(section_.stats->side->name);
    out_.enter_loop("");
  } else if (line.shape.tail == Tail::growing || line.shape.tail == Tail::shrinking) {
    out_.add_text(write_triangle_row(line.shape, *section_.stats));
    out_.enter_loop(out_.loops().back());
  } else {
    Range elements = line.elements;
    if (fit_ == Fit::plausible && !stats_.is_large_sample)
      elements.low = std::min<std::int64_t>(elements.low, 1);
    const bool is_constant = line.shape.tail == Tail::constant && stats_.is_large_sample;
    out_.enter_loop(out_.add_amount(is_constant ? elements : fit_counts(elements, fit_)));
  }
  const bool is_record = line.array.columns.size() > 1 || has_parts(line.array.columns[0]);
  out_.add_text(is_record ? " of (" : " of ");
  out_.start_list();
  add_values(line.array, 0, true);
  if (has_rules()) out_.add_rules(relations(line.array));
  if (has_rules()) out_.add_rules(no_own_number(line));
  if (is_record) out_.add_text(")");
  if (has_rules()) out_.add_rules(distinct_pairs(line.array, 2));
  for (const Column& column : line.array.columns) {
    if (has_rules() && !with_exact_sums_.contains(&column))
      out_.add_rules(sum_limit(stats_, column, line.array));
  }
  if (has_rules() && line.shape.tail == Tail::open)
    out_.add_rules(line_length_limit(stats_, line.array.columns[0], line.array));
  out_.leave_loop();
}

// For values that come once in a test.
void LineWriter::add_rules_on_single_values(const Table& line) {
  for (const Column& column : line.columns) {
    if (std::ranges::count(stats_.scalars, &column) > 0) {
      out_.add_rules(scalar_relations(stats_, column, line, fit_ == Fit::narrowest));
      out_.add_rules(divisibility_rules(stats_, column));
    }
    if (column.type == format::Type::integer || column.type == format::Type::real) continue;
    if (latest_word_ != nullptr) {
      out_.add_rules(different_words(*latest_word_, column));
      out_.add_rules(order_of_big_integers(*latest_word_, column, fit_ == Fit::narrowest));
    }
    latest_word_ = &column;
  }
}

void LineWriter::add_rules_on_line(const Table& line, bool repeats, bool is_in_each_round) {
  if (repeats) {
    out_.add_rules(relations(line, is_in_each_round));
  } else {
    add_rules_on_single_values(line);
  }
  if (repeats && is_in_each_round) out_.add_rules(distinct_pairs(line, 3));
  for (std::size_t i = 0; i < line.columns.size() && repeats; ++i) {
    const Column& column = line.columns[i];
    if (is_in_each_round) out_.add_rules(letter_counts_of_each_word(stats_, column));
    if (is_in_each_round && !with_exact_sums_.contains(&column) &&
        section_.stats->inner_count == nullptr)
      append(totals_, sum_limit(stats_, column, line));
    if (!is_in_each_round && stats_.is_large_sample && distinctness(line, i, 1) == Evidence::firm)
      totals_.push_back(fmt::format("distinct ({})", column.name));
  }
  out_.add_rules(never_all_least(line));
  out_.add_rules(coprime_pairs(line));
  out_.add_rules(days_in_month(line));
  if (repeats) out_.add_rules(divisible_pairs(line));
  for (auto earlier = stats_.sections.begin(); &*earlier != section_.stats; ++earlier)
    out_.add_rules(named_cells(stats_, *earlier, line));
}

void LineWriter::add_choice(LineStats& choice, std::size_t depth) {
  // A smaller input seldom needs every kind of query to be plausible.
  if (fit_ >= Fit::seen) append(totals_, counts_of_kinds(stats_, choice));
  for (std::size_t kind = 0; kind < choice.choices.size(); ++kind) {
    add_input_line(choice.choices[kind], depth, true,
                   has_rules() ? preconditions(stats_, choice, kind) : Clauses(),
                   has_rules() ? references_to_earlier_queries(choice, kind) : Clauses());
  }
}

void LineWriter::add_input_line(LineStats& line, std::size_t depth, bool repeats,
                                const Clauses& conditions, const Clauses& rules_of_kind) {
  if (!line.choices.empty()) return add_choice(line, depth);
  const std::string_view tag = line.shape.tag;
  out_.start_line(depth);
  if (!tag.empty()) out_.start_clause(write_fixed(tag));
  out_.add_rules(conditions);
  add_values(line.head, 0, repeats && tag.empty());
  if (has_rules() && !section_.is_polygon) add_rules_on_line(line.head, repeats, tag.empty());
  out_.add_rules(rules_of_kind);
  if (line.shape.tail != Tail::none) add_array(line);
  add_values(line.last, 0, false);
  if (!line.shape.terminator.empty()) out_.start_clause(std::string(line.shape.terminator));
  out_.end_line();
}

}  // namespace refute::inference
