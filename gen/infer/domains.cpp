#include <fmt/core.h>

#include <algorithm>

#include "gen/format/decimal.h"
#include "gen/infer/format_writer.h"
#include "gen/infer/rules.h"

namespace refute::inference {
namespace {

using format::Type;
using format::Wide;

// A generator that never goes below 10 says little about the lower limit, which is seldom above 3.
// One or two inputs say nothing about it.
std::int64_t least_count(const ExampleStats& stats) { return stats.is_large_sample ? 3 : 1; }

std::string write_number(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t zeros = text.size() - text.find_last_not_of('0') - 1;
  return number == 0 || zeros < 6
             ? text
             : fmt::format("{}e{}", text.substr(0, text.size() - zeros), zeros);
}

// If the largest of many values is 99999307, the limit is probably 1e8.
Range rounded(const Column& column) {
  Range range = column.range;
  const Wide width = Wide{range.high} - range.low;
  const Wide slack = column.cells.size() < 50 ? 0 : 5 * width / column.cells.size();
  // A value that appears many times is the limit itself.
  const auto is_rare = [&](std::int64_t value) {
    return std::ranges::count_if(column.cells,
                                 [&](const Word* cell) { return cell->number == value; }) < 3;
  };
  const bool is_open_above = is_rare(range.high);
  const bool is_open_below = is_rare(range.low);
  for (Wide unit = 10; unit <= width + slack && slack > 1; unit *= 10) {
    const auto outwards = [&](std::int64_t seen, std::int64_t& bound, int sign) {
      const Wide round = sign * ((Wide{seen} * sign + unit - 1) / unit * unit);
      if (seen * Wide{sign} > 0 && (round - seen) * sign <= slack) bound = format::narrow(round);
    };
    if (is_open_above) outwards(column.range.high, range.high, 1);
    if (is_open_below) outwards(column.range.low, range.low, -1);
  }
  if (is_open_below && range.low > 1 && range.low <= slack) range.low = 1;
  return range;
}

std::string write_integers(const Column& column, const ExampleStats& stats, Fit fit) {
  if (column.is_index() && column.limit->is_count && fit != Fit::bare) {
    return "index " + column.limit->name + (column.stays_below ? " from 0" : "");
  }
  Range range = column.is_count ? column.range : rounded(column);
  if (fit == Fit::plausible && column.is_count) {
    range.low = std::min(range.low, column.counts_queries ? 1 : least_count(stats));
  } else if (fit == Fit::plausible && (column.limit != nullptr || !stats.is_large_sample ||
                                       is_under_a_count(stats, column))) {
    range.low = std::min<std::int64_t>(range.low, 1);
  }
  const bool is_free = fit <= Fit::loose;
  const std::string low = !is_free ? write_number(range.low) : range.low < 0 ? "-2^63" : "0";
  if (column.limit != nullptr && fit != Fit::bare) {
    return fmt::format("{}..{}{}", low, column.limit->name,
                       column.stays_below && !is_free ? "-1" : "");
  }
  return low + ".." + (is_free ? "2^63-1" : write_number(range.high));
}

std::string write_alphabet(const std::set<char>& letters) {
  std::string text;
  const auto add = [&](char letter) {
    if (letter == '\\' || letter == ']' || letter == '-') text += '\\';
    text += letter;
  };
  for (auto first = letters.begin(); first != letters.end();) {
    auto last = first;
    while (std::next(last) != letters.end() && *std::next(last) == *last + 1) ++last;
    add(*first);
    if (*last - *first > 1) text += '-';
    if (last != first) add(*last);
    first = std::next(last);
  }
  return "[" + text + "]";
}

std::string write_words(const Column& column, const ExampleStats& stats, Fit fit) {
  const std::string letters = write_alphabet(column.letters);
  if (column.limit != nullptr) return fmt::format("{}{{{}}}", letters, column.limit->name);
  Range lengths = column.range;
  if (lengths.high == 1) return letters;
  if (fit == Fit::plausible && (lengths.low < lengths.high || !stats.is_large_sample)) {
    lengths.low = std::min(lengths.low, least_count(stats));
  }
  return fmt::format("{}{{{}}}", letters,
                     write_counts(lengths, fit == Fit::plausible ? Fit::seen : fit));
}

std::string write_big_integers(const Column& column) {
  std::string low = "1";
  for (const Word* cell : column.cells) {
    if (cell->text == "0" && low == "1") low = "0";
    if (cell->text.starts_with('-')) low = fmt::format("1-10^{}", column.range.high);
  }
  return fmt::format("{}..10^{}-1", low, column.range.high);
}

}  // namespace

std::string write_counts(Range seen, Fit fit) {
  const std::int64_t least = std::min<std::int64_t>(seen.low, 1);
  if (fit <= Fit::loose) return fmt::format("{}..1e9", least);
  if (fit == Fit::plausible && seen.low < seen.high) seen.low = least;
  return seen.low == seen.high ? std::to_string(seen.low)
                               : fmt::format("{}..{}", seen.low, seen.high);
}

std::string write_domain(const Column& column, const ExampleStats& stats, Fit fit) {
  switch (column.type) {
    case Type::word:
      return write_words(column, stats, fit);
    case Type::big_integer:
      return write_big_integers(column);
    case Type::real: {
      const std::int64_t low =
          fit <= Fit::loose ? std::min<std::int64_t>(column.range.low, 0) : column.range.low;
      return format::print_scaled(low, column.decimals) + ".." +
             format::print_scaled(column.range.high, column.decimals);
    }
    case Type::set: {
      std::string members;
      for (const std::string_view member : column.members)
        members += fmt::format(", \"{}\"", member);
      return "{" + members.substr(2) + "}";
    }
    default:
      return write_integers(column, stats, fit);
  }
}

}  // namespace refute::inference
