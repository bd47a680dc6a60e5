#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "gen/format/decimal.h"
#include "gen/infer/columns/comparisons.h"
#include "gen/infer/draft/format_writer.h"
#include "gen/infer/rules/relations.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// A validator is asked about no more cells of a column than this.
constexpr std::size_t kKeptCells = 24;

// A generator that never goes below 10 says little about the lower limit, which is seldom above 3.
// One or two inputs say nothing about it.
std::int64_t least_count(const ExampleStats& stats) { return stats.is_large_sample ? 3 : 1; }

// Many values just above the smallest show that it is near to a limit.
bool is_sparse_at_bottom(const Column& column) {
  constexpr std::ptrdiff_t kManyValues = 8;
  const auto is_near = [&](const Word* cell) { return *cell->number / 2 < column.range.low; };
  return std::ranges::count_if(column.cells, is_near) < kManyValues;
}

// If the largest of many values is 99999307, the limit is probably 1e8.
Range rounded(const Column& column, Fit fit) {
  Range range = column.range;
  const Wide width = Wide{range.high} - range.low;
  const Wide slack = column.cells.size() < 50 ? 0 : 5 * width / column.cells.size();
  // A value that appears many times is the limit itself.
  const auto is_rare = [&](std::int64_t value) { return column.count_of(value) < 3; };
  // Limits such as 999999 and 2^31-1 are just below a rounder number.
  const bool is_open_above = is_rare(range.high) && !is_all_nines(range.high);
  const bool is_open_below = is_rare(range.low);
  for (Wide unit = 10; unit <= width + slack && slack > 1; unit *= 10) {
    const auto outwards = [&](std::int64_t seen, std::int64_t& bound, int sign) {
      const Wide round = sign * ((Wide{seen} * sign + unit - 1) / unit * unit);
      // A bound such as 1050000 is no statement's, and would only pass one such as 2^20.
      const bool is_usual = round * sign <= 10 * unit;
      if (seen * Wide{sign} > 0 && (round - seen) * sign <= slack && is_usual)
        bound = format::narrow(round);
    };
    if (is_open_above) outwards(column.range.high, range.high, 1);
    if (is_open_below) outwards(column.range.low, range.low, -1);
  }
  if (column.range.high <= INT32_MAX) range.high = std::min<std::int64_t>(range.high, INT32_MAX);
  if (column.range.low >= INT32_MIN) range.low = std::max<std::int64_t>(range.low, INT32_MIN);
  // Such a small number may well be the limit itself. A person may save the format as it is, and
  // statements often start at 2 or 10, so there the range keeps its lower end.
  if (fit != Fit::seen && is_open_below && range.low > 10 && range.low <= slack &&
      is_sparse_at_bottom(column))
    range.low = 1;
  return range;
}

// The values of a column that has only a few, with gaps between them, such as 1, 5 and 10.
std::set<std::string> few_numbers(const Column& column, Fit fit) {
  constexpr std::size_t kMostNumbers = 16;
  constexpr std::size_t kMostCloseNumbers = 10;
  constexpr std::size_t kLeastRepeats = 5;
  constexpr std::size_t kManyPowers = 8;
  const auto is_zero_or_power_of_two = [](const Word* cell) {
    return std::popcount(static_cast<std::uint64_t>(*cell->number)) <= 1;
  };
  if (column.limit != nullptr) return {};
  const bool are_powers = std::ranges::all_of(column.cells, is_zero_or_power_of_two);
  // A generator often takes its sizes from a short list, which the statement does not ask for.
  if (column.is_count && (fit != Fit::seen || !are_powers)) return {};
  std::map<std::string_view, std::size_t> counts;
  for (const Word* cell : column.cells) {
    ++counts[cell->text];
    if (counts.size() > kMostNumbers && !are_powers) return {};
  }
  if (Wide{column.range.high} - column.range.low < Wide{std::ssize(counts)}) return {};
  // A long list says little more than a range does, unless the numbers lie far apart.
  if (counts.size() > kMostCloseNumbers && column.range.high < 8 * std::ssize(counts)) return {};
  std::set<std::string> numbers;
  for (const auto& [number, count] : counts) {
    if (count < kLeastRepeats && (!are_powers || counts.size() < kManyPowers)) return {};
    numbers.emplace(number);
  }
  return numbers;
}

void fit_integers(Domain& domain, const Column& column, const ExampleStats& stats, Fit fit) {
  if (fit == Fit::bare) domain.limit.clear();
  domain.may_be_index = !domain.limit.empty() && column.limit->is_count;
  domain.limit_offset = column.stays_below ? -1 : 0;
  if (domain.may_be_index && column.is_index()) return;
  if (fit >= Fit::plausible) domain.members = few_numbers(column, fit);
  // A validator is asked first whether the numbers between them are allowed.
  if (!domain.members.empty() && fit != Fit::narrowest) domain.type = Type::set;
  Range& range = domain.range;
  if (!column.is_count && fit != Fit::narrowest) range = rounded(column, fit);
  if (fit == Fit::plausible && column.is_count) {
    range.low = std::min(range.low, column.counts_queries ? 1 : least_count(stats));
  } else if (fit == Fit::plausible && (column.limit != nullptr || !stats.is_large_sample ||
                                       is_under_a_count(stats, column))) {
    range.low = std::min<std::int64_t>(range.low, 1);
  } else if (fit <= Fit::loose) {
    range = {range.low < 0 ? format::narrow(format::kInt64.low) : 0,
             format::narrow(format::kInt64.high)};
    domain.limit_offset = 0;
  }
}

Range word_lengths(Range seen, const ExampleStats& stats, Fit fit) {
  if (seen.high == 1) return seen;
  if (fit != Fit::plausible) return fit_counts(seen, fit);
  if (seen.low < seen.high || !stats.is_large_sample)
    seen.low = std::min(seen.low, least_count(stats));
  return seen;
}

// All numbers with as many digits, unless many examples keep meeting one limit, such as 2^64-1.
std::string range_of_big_integers(const Column& column, Fit fit) {
  constexpr std::int64_t kLongestSpelled = 40;
  const auto is_less = [](const Word* a, const Word* b) {
    return std::is_lt(format::compare_integers(a->text, b->text));
  };
  const auto [least, most] = std::ranges::minmax(column.cells, is_less);
  const auto bound = [&](const Word* end, const std::string& usual) {
    const bool is_limit = fit == Fit::seen && std::ssize(end->text) <= kLongestSpelled &&
                          end->text.find_first_not_of("-9") != std::string_view::npos &&
                          std::ranges::count(column.cells, end->text, &Word::text) >= 3;
    return is_limit ? std::string(end->text) : usual;
  };
  const std::int64_t digits = column.range.high;
  const std::string low = least->text.starts_with('-') ? write_lowest_of(digits)
                          : least->text == "0"         ? "0"
                                                       : "1";
  return bound(least, low) + ".." + bound(most, write_highest_of(digits));
}

}  // namespace

Range fit_counts(Range seen, Fit fit) {
  const std::int64_t least = std::min<std::int64_t>(seen.low, 1);
  if (fit <= Fit::loose) return {least, 1'000'000'000};
  if (fit == Fit::plausible && seen.low < seen.high) seen.low = least;
  return seen;
}

Draft layout_of(Draft draft) {
  constexpr std::int64_t kLargestReal = 999'999'999'999'999'999;
  draft = without_rules(std::move(draft));
  for (Domain* domain : draft.domains()) {
    if (domain->is_part) continue;
    if (domain->type == Type::set || domain->type == Type::big_integer) domain->type = Type::word;
    // Dots are how a file that was cut short shows itself.
    for (char letter = '!'; letter <= '~'; ++letter) {
      if (letter != '.') domain->letters.insert(letter);
    }
    if (domain->type == Type::word) domain->range = fit_counts({1, 1}, Fit::bare);
    if (domain->type == Type::real) domain->range = {-kLargestReal, kLargestReal};
    if (domain->type != Type::integer) continue;
    domain->limit.clear();
    domain->range =
        domain->is_size ? fit_counts(domain->range, Fit::bare) : Range{INT64_MIN, INT64_MAX};
  }
  return draft;
}

Domain domain_of(const Column& column, const ExampleStats& stats, Fit fit) {
  Domain domain{.name = column.name,
                .type = column.type,
                .range = column.range,
                .decimals = column.decimals,
                .letters = column.letters,
                .members = column.members,
                .limit = column.limit != nullptr ? column.limit->operand() : "",
                .is_size = column.type == Type::word ? column.limit == nullptr : column.is_count,
                .is_single = std::ranges::count(stats.scalars, &column) > 0,
                .key = column.name};
  const std::size_t kept = std::min(kKeptCells, column.cells.size());
  for (std::size_t i = 0; i < kept; ++i)
    domain.cells.push_back(column.cells[i * column.cells.size() / kept]->text);

  if (column.type == Type::integer) fit_integers(domain, column, stats, fit);
  if (column.type == Type::word) {
    domain.range = word_lengths(column.range, stats, fit);
    if (column.length_scale > 1)
      domain.limit = fmt::format("{}*{}", column.length_scale, domain.limit);
    domain.limit_offset = column.length_offset;
  }
  if (column.type == Type::big_integer) domain.big_range = range_of_big_integers(column, fit);
  if (column.type == Type::real && fit <= Fit::loose)
    domain.range.low = std::min<std::int64_t>(column.range.low, 0);
  return domain;
}

}  // namespace refute::inference
