#include "gen/infer/format_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gen/format/decimal.h"
#include "gen/infer/rules.h"

namespace refute::inference {
namespace {

void append(Clauses& clauses, const Clauses& more) {
  clauses.insert(clauses.end(), more.begin(), more.end());
}
std::string joined(const Clauses& clauses) { return fmt::format("{}", fmt::join(clauses, ", ")); }

std::string write_count(const Column& column, std::int64_t scale, std::int64_t offset) {
  return (scale > 1 ? fmt::format("{}*", scale) : "") + column.name +
         (offset != 0 ? fmt::format("{:+}", offset) : "");
}

class FormatWriter {
 public:
  FormatWriter(ExampleStats& stats, Fit fit) : stats_(stats), fit_(fit) {}

  std::string write() {
    if (stats_.tests == Extent::counted) {
      const auto [fewest, most] = stats_.tests_per_example;
      add_line(0, fmt::format("t in {}..{}",
                              fit_ == Fit::seen ? fewest : std::min<std::int64_t>(fewest, 1),
                              has_rules() ? most : 1'000'000'000));
      add_line(0, "repeat t:");
    } else if (stats_.tests != Extent::once) {
      add_line(0, "repeat " + write_open_end(stats_.tests, stats_.tests_per_example) + ":");
    }
    const std::size_t depth = stats_.tests == Extent::once ? 0 : 1;
    for (SectionStats& section : stats_.sections) add_section(section, depth);
    for (const std::string& total : totals_) add_line(depth, total);
    return std::move(text_);
  }

 private:
  bool has_rules() const { return fit_ >= Fit::plausible; }

  void add_line(std::size_t depth, const std::string& line) {
    text_ += std::string(2 * depth, ' ') + line;
    if (!maybe_distinct_.empty())
      text_ += "  # distinct too, perhaps by chance: " + joined(maybe_distinct_);
    maybe_distinct_.clear();
    text_ += '\n';
  }

  // When refute guesses, it is safer to keep a rule that held by chance. A user only gets a note.
  bool keeps(Evidence evidence, const std::string& subject) {
    if (evidence == Evidence::by_chance && fit_ == Fit::seen) maybe_distinct_.push_back(subject);
    return evidence == Evidence::firm ||
           (evidence == Evidence::by_chance && fit_ == Fit::plausible);
  }

  void name(Column& column) {
    const bool is_word = column.type == format::Type::word || column.type == format::Type::set;
    const std::string_view pool = column.is_count ? "nmkq" : is_word ? "sw" : "abcdefgh";
    const std::size_t taken = names_taken_[column.is_count ? 0 : is_word ? 1 : 2]++;
    column.name = pool[taken % pool.size()];
    if (taken >= pool.size()) column.name += std::to_string(taken / pool.size() + 1);
  }

  std::string write_open_end(Extent extent, Range rounds) const {
    if (extent == Extent::to_end && rounds.low == rounds.high && stats_.is_large_sample)
      return std::to_string(rounds.low);
    if (fit_ == Fit::plausible) rounds.low = std::min<std::int64_t>(rounds.low, 1);
    return write_counts(rounds, fit_) +
           (extent == Extent::to_end ? " until end" : " until \"" + stats_.sentinel + '"');
  }

  // `is_sequence` says that the rows of a run are the rounds of one loop.
  Clauses write_values(Table& table, std::size_t first, bool is_sequence) {
    Clauses clauses;
    for (std::size_t i = first; i < table.columns.size(); ++i) {
      Column& column = table.columns[i];
      name(column);
      clauses.push_back(column.name + " in " + write_domain(column, stats_, fit_));
      if (!has_rules()) continue;
      const std::string order = is_sequence ? order_of(column, table) : "";
      if (!order.empty()) clauses.push_back(order);
      if (is_sequence && order.empty() && keeps(distinctness(table, i, 1), column.name))
        clauses.emplace_back("distinct");
      const bool has_many =
          column.type == format::Type::word || column.cells.size() > stats_.test_count;
      if (has_many && !column.is_count)
        append(totals_, letter_counts(column, table, stats_.test_count));
    }
    return clauses;
  }

  std::string write_array(LineStats& line) {
    Clauses element = write_values(line.array, 0, true);
    if (has_rules()) append(element, row_relations(line.array));
    Range elements = line.elements;
    if (fit_ == Fit::plausible && !stats_.is_large_sample)
      elements.low = std::min<std::int64_t>(elements.low, 1);
    const bool is_constant = line.shape.tail == Tail::constant && stats_.is_large_sample;
    const std::string count = line.count != nullptr
                                  ? write_count(*line.count, 1, line.shape.count.offset)
                                  : write_counts(elements, is_constant ? Fit::seen : fit_);
    return line.array.columns.size() > 1 ? fmt::format("{} of ({})", count, joined(element))
                                         : fmt::format("{} of {}", count, joined(element));
  }

  void add_input_line(LineStats& line, std::size_t depth, bool repeats) {
    for (LineStats& choice : line.choices) add_input_line(choice, depth, true);
    if (!line.choices.empty()) return;
    const std::string_view tag = line.shape.tag;
    Clauses clauses;
    if (!tag.empty()) clauses.push_back(write_fixed(tag));
    append(clauses, write_values(line.head, 0, repeats && tag.empty()));
    if (has_rules() && repeats) append(clauses, row_relations(line.head));
    for (const Column& column : line.head.columns) {
      if (has_rules() && !repeats && column.type == format::Type::integer)
        append(clauses, scalar_relations(stats_, column));
    }
    if (line.shape.tail != Tail::none) clauses.push_back(write_array(line));
    if (!line.shape.terminator.empty()) clauses.emplace_back(line.shape.terminator);
    add_line(depth, joined(clauses));
  }

  static std::string write_fixed(std::string_view word) {
    return format::is_integer(word) ? std::string(word) : fmt::format("\"{}\"", word);
  }

  bool add_graph(SectionStats& part, std::size_t depth) {
    Table& table = part.lines[0].head;
    if (fit_ == Fit::bare || part.count == nullptr || part.lines.size() > 1 ||
        part.lines[0].shape.tail != Tail::none)
      return false;
    const std::optional<Clauses> properties = graph_properties(table);
    if (!properties) return false;
    const Column& vertices = *table.columns[0].limit;
    const std::string edges =
        write_count(*part.count, part.section.count.scale, part.section.count.offset);
    const bool is_tree =
        edges == vertices.name + "-1" && *properties == Clauses{"connected", "acyclic"};
    const std::string head = is_tree ? "tree " + vertices.name
                                     : fmt::format("graph {} with {} edges", vertices.name, edges);
    Clauses clauses = {head + (table.columns[0].stays_below ? " from 0" : "")};
    table.columns[0].name = "u";
    table.columns[1].name = "v";
    append(clauses, write_values(table, 2, true));
    if (has_rules() && !is_tree) append(clauses, *properties);
    if (has_rules()) append(clauses, row_relations(table));
    std::erase(clauses, "u != v");
    add_line(depth, joined(clauses));
    return true;
  }

  void add_section(SectionStats& part, std::size_t depth) {
    const Section& section = part.section;
    if (section.extent <= Extent::unless_zero) return add_input_line(part.lines[0], depth, false);
    if (add_graph(part, depth)) return;
    std::string head =
        "repeat " + (part.count != nullptr
                         ? write_count(*part.count, section.count.scale, section.count.offset)
                         : write_open_end(section.extent, part.rounds));
    const LineStats& first = part.lines[0];
    const std::size_t columns = first.head.columns.size();
    if (has_rules() && columns > 1 && first.shape.tail == Tail::none &&
        keeps(distinctness(first.head, 0, columns), "the lines")) {
      head += ", distinct";
    }
    const bool is_choice = part.lines.size() == 1 && !first.choices.empty();
    add_line(depth, head + (is_choice ? ", one of:" : ":"));
    for (LineStats& line : part.lines) {
      const bool has_heading = !is_choice && !line.choices.empty();
      if (has_heading) add_line(depth + 1, "one of:");
      add_input_line(line, depth + (has_heading ? 2 : 1), true);
    }
  }

  ExampleStats& stats_;
  Fit fit_;
  std::string text_;
  Clauses totals_;          // they follow the last section
  Clauses maybe_distinct_;  // about the line being written
  std::array<std::size_t, 3> names_taken_{};
};

}  // namespace

std::string write_format(ExampleStats& stats, Fit fit) { return FormatWriter(stats, fit).write(); }

}  // namespace refute::inference
