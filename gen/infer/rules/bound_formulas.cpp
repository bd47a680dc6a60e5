#include "gen/infer/rules/bound_formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "gen/infer/rules/clauses.h"

namespace refute::inference {
namespace {

using format::kHuge;
using format::times;
using format::Wide;

constexpr std::size_t kUnusual = kTightRowsIfUnusual;

enum class Trait {
  none,
  usual,      // as in Bound
  needs_two,  // Rows with a number below 2 tell nothing, as a product is then only the other
              // factor.
};

// A rule on a number x, and on one or two earlier numbers: y, and z before it.
struct Formula {
  std::string_view rule;
  Wide (*limit_of_x)(Wide y, Wide z);
  std::size_t tight_rows = kTightRows;
  Trait trait = Trait::none;
};

// Where a formula makes no sense, these give a limit that no value keeps.
Wide largest_factor(Wide product, Wide other) {
  return product < 0 || other < 0 ? -1 : other == 0 ? kHuge : product / other;
}
Wide least_factor(Wide product, Wide other) {
  return product < 0 || other < 1 ? kHuge : (product + other - 1) / other;
}
Wide power_of_two(Wide exponent) {
  return exponent < 0 || exponent > 63 ? -1 : Wide{1} << exponent;
}
Wide least_exponent(Wide power) {
  return power < 1 ? kHuge : std::bit_width(static_cast<std::uint64_t>(power - 1));
}

// Of two formulas with the same evidence, the earlier one is written.
constexpr Formula kOffsets[] = {
    {"{y}-1 <= {x}", [](Wide y, Wide) { return y - 1; }, 1},
    {"{x} <= {y}+1", [](Wide y, Wide) { return y + 1; }, 1},
    {"{x} <= {y}-2", [](Wide y, Wide) { return y - 2; }, kTightRows + 1},
    {"{x} <= {y}-3", [](Wide y, Wide) { return y - 3; }, kTightRows + 1},
    {"{y}+2 <= {x}", [](Wide y, Wide) { return y + 2; }, kTightRows + 1},
    // In a small graph, the ends of each edge are often that close by chance.
    {"{x} <= {y}+2", [](Wide y, Wide) { return y + 2; }, kUnusual},
    {"-{y} <= {x}", [](Wide y, Wide) { return -y; }, kUnusual},
    {"-{y}+1 <= {x}", [](Wide y, Wide) { return 1 - y; }, kUnusual},
};

constexpr Formula kMultiples[] = {
    {"{x} <= 2*{y}", [](Wide y, Wide) { return 2 * y; }},
    {"2*{x} <= {y}", [](Wide y, Wide) { return largest_factor(y, 2); }, kTightRows, Trait::usual},
    {"2*{x} <= {y}-1", [](Wide y, Wide) { return largest_factor(y - 1, 2); }, kUnusual},
    {"2*{y} <= {x}", [](Wide y, Wide) { return 2 * y; }, kUnusual, Trait::usual},
    {"{x} <= 3*{y}", [](Wide y, Wide) { return 3 * y; }, kUnusual},
    {"3*{x} <= {y}", [](Wide y, Wide) { return largest_factor(y, 3); }, kUnusual},
    {"3*{x} <= {y}-1", [](Wide y, Wide) { return largest_factor(y - 1, 3); }, kUnusual},
    {"{x} <= 4*{y}", [](Wide y, Wide) { return 4 * y; }, kUnusual},
    {"4*{x} <= {y}", [](Wide y, Wide) { return largest_factor(y, 4); }, kUnusual},
    {"{x} <= {y}*({y}-1)/2", [](Wide y, Wide) { return times(y, y - 1) / 2; }, kTightRows,
     Trait::usual},
    {"{x} <= {y}*({y}+1)/2", [](Wide y, Wide) { return times(y, y + 1) / 2; }},
    {"{x} <= {y}*{y}", [](Wide y, Wide) { return times(y, y); }, kTightRows, Trait::needs_two},
    {"{x} <= {y}*{y}-1", [](Wide y, Wide) { return times(y, y) - 1; }, kUnusual, Trait::needs_two},
    {"{x} <= 2^{y}", [](Wide y, Wide) { return power_of_two(y); }},
    {"{x} <= 2^{y}-1", [](Wide y, Wide) { return power_of_two(y) - 1; }},
    {"{y} <= 2^{x}", [](Wide y, Wide) { return least_exponent(y); }, kUnusual, Trait::needs_two},
    {"{y} <= 2^{x}-1", [](Wide y, Wide) { return least_exponent(y + 1); }, kUnusual,
     Trait::needs_two},
};

constexpr Formula kSums[] = {
    {"{x} <= {z}+{y}", [](Wide y, Wide z) { return z + y; }},
    {"{y}+{x} <= {z}", [](Wide y, Wide z) { return z - y; }},
    {"{z}+{x} <= {y}", [](Wide y, Wide z) { return y - z; }},
    {"{x} <= {z}+{y}+1", [](Wide y, Wide z) { return z + y + 1; }, kUnusual},
    {"{y}+{x} <= {z}+1", [](Wide y, Wide z) { return z - y + 1; }},
    {"{z}+{x} <= {y}+1", [](Wide y, Wide z) { return y - z + 1; }},
    {"{x} <= {z}+{y}-1", [](Wide y, Wide z) { return z + y - 1; }, kUnusual},
    {"{y}+{x} <= {z}-1", [](Wide y, Wide z) { return z - y - 1; }, kUnusual},
    {"{z}+{x} <= {y}-1", [](Wide y, Wide z) { return y - z - 1; }, kUnusual},
    {"{z}+{y} <= {x}", [](Wide y, Wide z) { return z + y; }, kUnusual},
    {"{z} <= {y}+{x}", [](Wide y, Wide z) { return z - y; }, kUnusual},
    {"{y} <= {z}+{x}", [](Wide y, Wide z) { return y - z; }, kUnusual},
    {"{z}+{y}+1 <= {x}", [](Wide y, Wide z) { return z + y + 1; }, kUnusual},
    {"{z}+1 <= {y}+{x}", [](Wide y, Wide z) { return z - y + 1; }, kUnusual},
    {"{y}+1 <= {z}+{x}", [](Wide y, Wide z) { return y - z + 1; }, kUnusual},
    {"{z}+{y}-1 <= {x}", [](Wide y, Wide z) { return z + y - 1; }, kUnusual},
    {"{z}-1 <= {y}+{x}", [](Wide y, Wide z) { return z - y - 1; }, kUnusual},
    {"{y}-1 <= {z}+{x}", [](Wide y, Wide z) { return y - z - 1; }, kUnusual},
};

constexpr Formula kProducts[] = {
    {"{x} <= {z}*{y}", [](Wide y, Wide z) { return times(z, y); }, kTightRows, Trait::needs_two},
    {"{x} <= {z}*{y}-1", [](Wide y, Wide z) { return times(z, y) - 1; }, kUnusual,
     Trait::needs_two},
    {"{z}*{y} <= {x}", [](Wide y, Wide z) { return times(z, y); }, kUnusual, Trait::needs_two},
    {"{y}*{x} <= {z}", [](Wide y, Wide z) { return largest_factor(z, y); }, kUnusual,
     Trait::needs_two},
    {"{z} <= {y}*{x}", [](Wide y, Wide z) { return least_factor(z, y); }, kUnusual,
     Trait::needs_two},
    {"{y} <= {z}*{x}", [](Wide y, Wide z) { return least_factor(y, z); }, kUnusual,
     Trait::needs_two},
};

// The largest of these, unless it is rare and close to a round number. Values of up to 999251
// seldom meet their limit, which is probably 999999 or 1e6.
Wide likely_limit(const std::vector<Wide>& values) {
  const Wide most = std::ranges::max(values);
  if (std::ranges::count(values, most) >= std::ptrdiff_t{kTightRows} ||
      !format::kInt64.contains(most))
    return most;
  Wide unit = 1;
  while (most / unit >= 10) unit *= 10;
  const Wide round = (most + unit - 1) / unit * unit;
  return most < round && 100 * (round - most) <= round ? round - 1 : most;
}

Wide sum_of(std::span<const Term> terms, std::size_t row) {
  Wide sum = 0;
  for (const Term& term : terms) sum += term.in_row(row);
  return sum;
}

class BoundLister {
 public:
  explicit BoundLister(const Column& column)
      : column_(column), x_(column.operand()), rows_(0, column.cells.size()) {}

  std::vector<Bound> list(std::span<const Term> earlier, std::span<const Term> usual_limits) {
    const bool is_unsigned = column_.range.low >= 0;
    for (auto y = earlier.begin(); y != earlier.end(); ++y) {
      add_formulas(kOffsets, *y, *y);
      if (is_unsigned) add_formulas(kMultiples, *y, *y);
      if (y->is_in_same_row) add_distance(*y);
      if (y->is_in_same_row && is_unsigned) add_largest_sum_and_product(*y);
      for (auto first = y + 1; earlier.end() - first > 1; ++first)
        add_totals(*y, {first, earlier.end()}, first == y + 1);
      if (earlier.end() - y > 1 && y->is_in_same_row) add_constant_total({y, earlier.end()});
      for (auto z = earlier.begin(); z != y; ++z) {
        add_formulas(kSums, *y, *z);
        if (is_unsigned) add_formulas(kProducts, *y, *z);
      }
    }
    for (const Term& y : usual_limits) {
      bounds_.push_back({x_ + " <= " + y.text, Side::upper, y.in_row, kNever, true});
      bounds_.push_back({y.text + " <= " + x_, Side::lower, y.in_row, kNever, true});
    }
    return std::move(bounds_);
  }

 private:
  static constexpr std::size_t kNever = SIZE_MAX;

  void add_formulas(std::span<const Formula> formulas, const Term& y, const Term& z) {
    for (const Formula& formula : formulas) {
      Bound& bound = bounds_.emplace_back(
          fmt::format(fmt::runtime(formula.rule), fmt::arg("x", x_), fmt::arg("y", y.text),
                      fmt::arg("z", z.text)),
          formula.rule.find("{x}") < formula.rule.find("<=") ? Side::upper : Side::lower,
          [&](std::size_t row) { return formula.limit_of_x(y.in_row(row), z.in_row(row)); },
          formula.tight_rows, formula.trait == Trait::usual);
      if (formula.trait != Trait::needs_two) continue;
      bound.is_telling = [&, &x = column_](std::size_t row) {
        return x[row] > 1 && y.in_row(row) > 1 && z.in_row(row) > 1;
      };
    }
  }

  // `x <= whole-a-b`, where the numbers just before x are the other parts of the whole.
  void add_total(std::string whole, auto whole_in_row, std::span<const Term> parts) {
    for (const Term& part : parts) whole += "-" + part.text;
    bounds_.push_back({x_ + " <= " + whole, Side::upper,
                       [=](std::size_t row) { return whole_in_row(row) - sum_of(parts, row); },
                       kUnusual});
  }

  bool adds_up_to(auto whole_in_row, std::span<const Term> parts) const {
    return std::ranges::all_of(rows_, [&](std::size_t row) {
      return sum_of(parts, row) + column_[row] == whole_in_row(row);
    });
  }

  // Such as four counts of operators that add up to n-1. Only parts that come right after the
  // whole may also add up to less.
  void add_totals(const Term& whole, std::span<const Term> parts, bool follow_whole) {
    for (const int offset : {0, -1}) {
      const auto in_row = [&whole, offset](std::size_t row) { return whole.in_row(row) + offset; };
      if ((follow_whole && offset == 0) || adds_up_to(in_row, parts))
        add_total(with_offset(whole.text, offset), in_row, parts);
    }
  }

  // Such as `x = 100-a-b`, for shares of a whole.
  void add_constant_total(std::span<const Term> parts) {
    const Wide whole = column_[0] + sum_of(parts, 0);
    const auto in_row = [whole](std::size_t) { return whole; };
    if (format::kInt64.contains(whole) && adds_up_to(in_row, parts))
      add_total(write_number(format::narrow(whole)), in_row, parts);
  }

  void add_constant(const std::string& formula, Wide most, std::size_t tight_rows, auto value) {
    if (!format::kInt64.contains(most)) return;
    bounds_.push_back({formula + " <= " + write_number(format::narrow(most)), Side::upper, value,
                       tight_rows, false, most});
  }

  std::vector<Wide> combined(const Term& y, auto combine) const {
    std::vector<Wide> results;
    for (const std::size_t row : rows_)
      results.push_back(combine(Wide{column_[row]}, y.in_row(row)));
    return results;
  }

  // Such as `r-l <= 4`.
  void add_distance(const Term& y) {
    const std::vector<Wide> distances = combined(y, std::minus());
    if (std::ranges::min(distances) < 0) return;
    const Wide most = likely_limit(distances);
    const auto value = [&y, most](std::size_t row) { return y.in_row(row) + most; };
    if (most > 1) add_constant(x_ + "-" + y.text, most, kUnusual, value);
  }

  // Such as `a+b <= 1000` and `n*m <= 25`.
  void add_largest_sum_and_product(const Term& y) {
    if (std::ranges::any_of(rows_, [&](std::size_t row) { return y.in_row(row) < 0; })) return;
    const Wide sum = std::ranges::max(combined(y, std::plus()));
    const Wide product = likely_limit(combined(y, times));
    add_constant(y.text + "+" + x_, sum, kTightRows,
                 [&y, sum](std::size_t row) { return sum - y.in_row(row); });
    add_constant(y.text + "*" + x_, product, kTightRows,
                 [&y, product](std::size_t row) { return largest_factor(product, y.in_row(row)); });
  }

  const Column& column_;
  std::string x_;
  std::ranges::iota_view<std::size_t, std::size_t> rows_;
  std::vector<Bound> bounds_;
};

}  // namespace

std::vector<Bound> possible_bounds(const Column& column, std::span<const Term> earlier,
                                   std::span<const Term> usual_limits) {
  return BoundLister(column).list(earlier, usual_limits);
}

}  // namespace refute::inference
