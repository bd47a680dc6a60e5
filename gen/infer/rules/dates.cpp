#include "gen/infer/rules/dates.h"

#include <fmt/format.h>

#include <array>

#include "gen/infer/columns/term.h"
#include "gen/infer/columns/word_parts.h"
#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::int64_t kLastMonth = 12;
constexpr std::int64_t kLastDay = 31;

bool is_from_one_to(Range range, std::int64_t last) { return range.low == 1 && range.high == last; }

Clauses rules_of_calendar(const Term& month, const Term& day, std::size_t rows) {
  constexpr std::size_t kManyDates = 60;
  constexpr std::array kDays = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (rows < kManyDates) return {};
  format::Wide february = 28;
  for (std::size_t row = 0; row < rows; ++row) {
    if (day.in_row(row) > kDays.at(format::narrow(month.in_row(row)) - 1)) return {};
    if (month.in_row(row) == 2) february = std::max(february, day.in_row(row));
  }
  return {fmt::format("{0} <= 30 + ({1} + {1}/8) % 2", day.text, month.text),
          fmt::format("{} <= {} + 3*|{} - 2|", day.text, february, month.text)};
}

}  // namespace

Clauses days_in_month(const Column& column, const Clauses& names) {
  const std::vector<WordPart>& parts = column.parts;
  const auto part_up_to = [&](std::int64_t last) -> std::optional<Term> {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (!is_from_one_to(parts[i].range, last)) continue;
      // One run of text stands between two numbers.
      return Term{
          names[i], [&column, i](std::size_t row) {
            return *parse_number<std::int64_t>(split_into_runs(column.cells[row]->text)[2 * i]);
          }};
    }
    return std::nullopt;
  };
  const std::optional<Term> month = part_up_to(kLastMonth);
  const std::optional<Term> day = part_up_to(kLastDay);
  if (!month || !day || !are_separated_numbers(parts)) return {};
  return rules_of_calendar(*month, *day, column.cells.size());
}

Clauses days_in_month(const Table& line) {
  Clauses clauses;
  const auto add = [&](const Column& month, const Column& day) {
    if (month.type == format::Type::integer && is_from_one_to(month.range, kLastMonth) &&
        day.type == format::Type::integer && is_from_one_to(day.range, kLastDay) && !day.is_count)
      append(clauses, rules_of_calendar(term_of(month), term_of(day), day.cells.size()));
  };
  for (std::size_t i = 1; i < line.columns.size(); ++i) {
    add(line.columns[i - 1], line.columns[i]);
    add(line.columns[i], line.columns[i - 1]);
  }
  return clauses;
}

}  // namespace refute::inference
