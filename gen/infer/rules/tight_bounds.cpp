#include "gen/infer/rules/tight_bounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "gen/infer/columns/comparisons.h"

namespace refute::inference {
namespace {

using format::Interval;
using format::times;
using format::Wide;

// A bound is believed if it was met exactly in this many rows, with different numbers in them.
// There are many unusual formulas, so one of those is more likely to fit by chance.
constexpr std::size_t kTightRows = 3;
constexpr std::size_t kTightRowsIfUnusual = 8;
constexpr std::size_t kRowsForUsualLimit = 8;
constexpr std::size_t kMaxTerms = 7;
constexpr int kLargestExponent = 63;
// The evidence comes from no more rows than this. A bound must still hold in all.
constexpr std::size_t kWeighedRows = 2000;

enum class Side { lower, upper };

// The rule is `low <= high`. It limits the column to `value` from one side.
struct Bound {
  Side side;
  std::function<Wide(std::size_t row)> value;
  std::function<std::pair<std::string, std::string>()> low_and_high;
  std::size_t needed = kTightRows;  // of those rows, the ones where no other rule stops the column
  std::optional<Wide> constant;  // the largest sum or product that was seen, if that is the limit
  std::function<bool(std::size_t row)> is_telling = [](std::size_t) { return true; };
  bool is_usual = false;  // Such a bound need not be met exactly.
};

// A distance of up to 999251 seldom meets its limit, which is probably 999999 or 1e6.
Wide just_below_round(Wide most) {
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

class BoundFinder {
 public:
  BoundFinder(const Column& column, const Term* limit, std::span<const Term> earlier,
              std::span<const Term> usual_limits)
      : column_(column),
        x_(column.operand()),
        rows_(column.cells.size()),
        step_(1 + rows_ / kWeighedRows) {
    for (std::size_t row = 0; row < rows_; row += step_) {
      allowed_.push_back(
          {column.range.low, limit == nullptr ? column.range.high : limit->in_row(row)});
    }
    if (limit != nullptr) apply_order(*limit);
    for (const Term& y : earlier) apply_order(y);
    for (auto y = earlier.begin(); y != earlier.end(); ++y) {
      offer_formulas(*y);
      if (y->is_in_same_row) offer_constants(*y);
      for (auto first = y + 1; earlier.end() - first > 1; ++first)
        offer_totals(*y, {first, earlier.end()}, first == y + 1);
      if (earlier.end() - y > 1 && y->is_in_same_row) offer_constant_total({y, earlier.end()});
      for (auto z = earlier.begin(); z != y; ++z) offer_formulas(*z, *y);
    }
    for (const Term& y : usual_limits) offer_usual_limit(y);
  }

  // The bound with the most evidence goes first, and leaves less to be explained by the others.
  Clauses choose() {
    Clauses clauses;
    while (true) {
      const Bound* best = nullptr;
      std::size_t most_evidence = 0;
      for (const Bound& bound : bounds_) {
        const std::size_t evidence = evidence_for(bound);
        if (evidence > most_evidence) std::tie(best, most_evidence) = std::pair(&bound, evidence);
      }
      if (best == nullptr) return clauses;
      const bool is_equal =
          all_rows([&](std::size_t row) { return column_[row] == best->value(row); });
      const auto [low, high] = best->low_and_high();
      clauses.push_back(fmt::format("{} {} {}", low, is_equal ? "=" : "<=", high));
      if (is_equal) return {clauses.back()};
      apply(*best);
      bounds_.erase(bounds_.begin() + (best - bounds_.data()));
    }
  }

 private:
  bool all_rows(auto holds, std::size_t step = 1) const {
    for (std::size_t row = 0; row < rows_; row += step) {
      if (!holds(row)) return false;
    }
    return true;
  }

  static Interval allowed_by(const Bound& bound, std::size_t row) {
    return bound.side == Side::upper ? Interval{.high = bound.value(row)}
                                     : Interval{.low = bound.value(row)};
  }

  bool holds(const Bound& bound, std::size_t step = 1) const {
    return all_rows([&](std::size_t row) { return allowed_by(bound, row).contains(column_[row]); },
                    step);
  }

  void apply(const Bound& bound) {
    for (std::size_t i = 0; i < allowed_.size(); ++i)
      allowed_[i] = allowed_[i] & allowed_by(bound, i * step_);
  }

  void apply_order(const Term& y) {
    for (const int sign : {-1, 1}) {
      for (const int gap : {0, 1}) {
        const Bound order{sign < 0 ? Side::upper : Side::lower,
                          [&](std::size_t row) { return y.in_row(row) + sign * gap; }};
        if (holds(order)) apply(order);
      }
    }
  }

  // The rows in which the column is within a tenth of the bound.
  std::size_t rows_near(const Bound& bound) const {
    std::size_t near = 0;
    for (std::size_t row = 0; row < rows_; row += step_) {
      const Wide value = bound.value(row);
      near += std::max(value - column_[row], column_[row] - value) <= std::max(value, -value) / 10;
    }
    return near;
  }

  // The rows in which only this bound kept the column from going on. 0 if they are too few.
  std::size_t evidence_for(const Bound& bound) const {
    std::set<std::int64_t> met;
    std::size_t tight = 0;
    std::size_t refused = 0;  // with the value of another row
    for (std::size_t i = 0; i < allowed_.size(); ++i) {
      const std::size_t row = i * step_;
      const Wide value = bound.value(row);
      if (value == column_[row] && bound.is_telling(row)) {
        tight += allowed_[i].contains(value + (bound.side == Side::upper ? 1 : -1));
        if (met.size() < kTightRows) met.insert(column_[row]);
      }
      const std::int64_t other = column_[unrelated_row(row, rows_)];
      refused += allowed_[i].contains(other) && !allowed_by(bound, row).contains(other);
    }
    const bool is_tight = tight >= bound.needed && met.size() == kTightRows;
    if (bound.is_usual)
      return refused >= kRowsForUsualLimit && rows_near(bound) >= kRowsForUsualLimit ? 1 + tight
                                                                                     : 0;
    if (!bound.constant) return is_tight ? tight : 0;
    // Some row has the largest sum or product anyway, so other rows must speak for it too.
    if (is_tight && (refused >= kTightRows || tight == allowed_.size())) return tight;
    return (is_round(*bound.constant) || is_round(*bound.constant + 1)) &&
                   refused >= 2 * kTightRowsIfUnusual
               ? 1
               : 0;
  }

  void offer(Bound bound) {
    if (holds(bound, step_) && evidence_for(bound) > 0 && holds(bound))
      bounds_.push_back(std::move(bound));
  }

  // Offers `x <= formula` or `formula <= x`.
  void offer(Side side, std::size_t needed, auto value, auto formula, bool is_usual = false) {
    const auto sides = [=, this] {
      return side == Side::upper ? std::pair(x_, formula()) : std::pair(formula(), x_);
    };
    offer({.side = side,
           .value = value,
           .low_and_high = sides,
           .needed = needed,
           .is_usual = is_usual});
  }

  void offer_usual_limit(const Term& y) {
    for (const Side side : {Side::upper, Side::lower})
      offer(side, kTightRows, y.in_row, [&y] { return y.text; }, true);
  }

  void offer_formulas(const Term& y) {
    for (const auto& [side, offset] : {std::pair(Side::lower, -1),
                                       {Side::upper, 1},
                                       {Side::upper, -2},
                                       {Side::upper, -3},
                                       {Side::lower, 2}}) {
      offer(
          side, std::abs(offset) == 1 ? 1 : kTightRows + 1,
          [&y, by = offset](std::size_t row) { return y.in_row(row) + by; },
          [&y, by = offset] { return with_offset(y.text, by); });
    }
    // In a small graph, the ends of each edge are often that close by chance.
    offer(
        Side::upper, kTightRowsIfUnusual, [&y](std::size_t row) { return y.in_row(row) + 2; },
        [&y] { return with_offset(y.text, 2); });
    for (const int offset : {0, 1}) {
      offer(
          Side::lower, kTightRowsIfUnusual,
          [&y, offset](std::size_t row) { return offset - y.in_row(row); },
          [&y, offset] { return with_offset("-" + y.text, offset); });
    }
    if (column_.range.low < 0) return;
    for (const int factor : {2, 3, 4}) {
      const std::size_t needed = factor == 2 ? kTightRows : kTightRowsIfUnusual;
      offer(
          Side::upper, needed, [&y, factor](std::size_t row) { return factor * y.in_row(row); },
          [&y, factor] { return fmt::format("{}*{}", factor, y.text); });
      offer({Side::upper,
             [&y, factor](std::size_t row) {
               return y.in_row(row) < 0 ? -1 : y.in_row(row) / factor;
             },
             [this, &y, factor] { return std::pair(fmt::format("{}*{}", factor, x_), y.text); },
             needed});
    }
    for (const int offset : {-1, 1}) {
      offer(
          Side::upper, kTightRows,
          [&y, offset](std::size_t row) {
            return times(y.in_row(row), y.in_row(row) + offset) / 2;
          },
          [&y, offset] { return fmt::format("{0}*({0}{1:+})/2", y.text, offset); });
    }
    offer_product(y, y);
    for (const int offset : {0, -1}) {
      const auto power = [&y, offset](std::size_t row) {
        return y.in_row(row) < 0 || y.in_row(row) > kLargestExponent
                   ? -1
                   : (Wide{1} << y.in_row(row)) + offset;
      };
      offer(Side::upper, kTightRows, power,
            [&y, offset] { return with_offset("2^" + y.text, offset); });
    }
  }

  // With a factor of 1, a product is only the other number.
  void offer_product(const Term& z, const Term& y) {
    for (const int offset : {0, -1}) {
      offer({.side = Side::upper,
             .value = [&z, &y, offset](
                          std::size_t row) { return times(z.in_row(row), y.in_row(row)) + offset; },
             .low_and_high =
                 [this, &z, &y, offset] {
                   return std::pair(x_, with_offset(z.text + "*" + y.text, offset));
                 },
             .needed = offset == 0 ? kTightRows : kTightRowsIfUnusual,
             .is_telling =
                 [&z, &y](std::size_t row) { return z.in_row(row) > 1 && y.in_row(row) > 1; }});
    }
  }

  // Offers `x <= whole-a-b`, where the numbers just before x are the other parts of the whole.
  void offer_total(const Term& whole, std::span<const Term> parts, int offset = 0) {
    const auto rest = [&whole, parts, offset](std::size_t row) {
      return whole.in_row(row) + offset - sum_of(parts, row);
    };
    offer(Side::upper, kTightRowsIfUnusual, rest, [&whole, parts, offset] {
      std::string text = with_offset(whole.text, offset);
      for (const Term& part : parts) text += "-" + part.text;
      return text;
    });
  }

  // Such as four counts of operators that add up to n-1. Only parts that come right after the
  // whole may also add up to less.
  void offer_totals(const Term& whole, std::span<const Term> parts, bool follow_whole) {
    for (const int offset : {0, -1}) {
      const auto adds_up = [&](std::size_t row) {
        return sum_of(parts, row) + column_[row] == whole.in_row(row) + offset;
      };
      if ((follow_whole && offset == 0) || all_rows(adds_up)) offer_total(whole, parts, offset);
    }
  }

  // Such as `x = 100-a-b`, for shares of a whole.
  void offer_constant_total(std::span<const Term> parts) {
    const auto total = [&](std::size_t row) { return column_[row] + sum_of(parts, row); };
    const Wide whole = total(0);
    if (!format::kInt64.contains(whole) ||
        !all_rows([&](std::size_t row) { return total(row) == whole; }))
      return;
    offer_total(wholes_.emplace_back(write_number(format::narrow(whole)),
                                     [whole](std::size_t) { return whole; }),
                parts);
  }

  // Offers `part+x <= whole+offset` or `whole+offset <= part+x`.
  void offer_rest(Side side, const Term& whole, const Term& part, int offset) {
    const auto sides = [=, this, &whole, &part] {
      const std::pair sum_first(part.text + "+" + x_, with_offset(whole.text, offset));
      return side == Side::upper ? sum_first : std::pair(sum_first.second, sum_first.first);
    };
    offer({side,
           [&whole, &part, offset](std::size_t row) {
             return whole.in_row(row) + offset - part.in_row(row);
           },
           sides, side == Side::upper && offset >= 0 ? kTightRows : kTightRowsIfUnusual});
  }

  void offer_formulas(const Term& z, const Term& y) {
    for (const Side side : {Side::upper, Side::lower}) {
      for (const int offset : {0, 1, -1}) {
        offer(
            side, side == Side::upper && offset == 0 ? kTightRows : kTightRowsIfUnusual,
            [&z, &y, offset](std::size_t row) { return z.in_row(row) + y.in_row(row) + offset; },
            [&z, &y, offset] { return with_offset(z.text + "+" + y.text, offset); });
        offer_rest(side, z, y, offset);
        offer_rest(side, y, z, offset);
      }
    }
    if (column_.range.low < 0) return;
    offer_product(z, y);
    offer(
        Side::lower, kTightRowsIfUnusual,
        [&z, &y](std::size_t row) { return times(z.in_row(row), y.in_row(row)); },
        [&z, &y] { return z.text + "*" + y.text; });
    const auto quotient = [&z, &y](std::size_t row) {
      return y.in_row(row) < 1 ? format::kHuge : z.in_row(row) / y.in_row(row);
    };
    if (all_rows([&](std::size_t row) { return y.in_row(row) >= 0 && z.in_row(row) >= 0; })) {
      offer({.side = Side::upper,
             .value = quotient,
             .low_and_high = [this, &z, &y] { return std::pair(y.text + "*" + x_, z.text); },
             .needed = kTightRowsIfUnusual,
             .is_telling =
                 [this, &y](std::size_t row) { return y.in_row(row) > 1 && column_[row] > 1; }});
    }
  }

  void offer_distance(const Term& y) {
    Wide most = 0;
    for (std::size_t row = 0; row < rows_; ++row)
      most = std::max(most, column_[row] - y.in_row(row));
    std::size_t times_met = 0;
    for (std::size_t row = 0; row < rows_; ++row) times_met += column_[row] - y.in_row(row) == most;
    if (times_met < kTightRows) most = just_below_round(most);
    const auto sides = [most, this, &y] {
      return std::pair(x_ + "-" + y.text, write_number(format::narrow(most)));
    };
    if (most > 1 && format::kInt64.contains(most))
      offer({Side::upper, [&y, most](std::size_t row) { return y.in_row(row) + most; }, sides,
             kTightRowsIfUnusual, most});
  }

  // Such as `a+b <= 1000`, `n*m <= 25` and `r-l <= 4`.
  void offer_constants(const Term& y) {
    if (all_rows([&](std::size_t row) { return y.in_row(row) <= column_[row]; })) offer_distance(y);
    if (column_.range.low < 0 || !all_rows([&](std::size_t row) { return y.in_row(row) >= 0; }))
      return;
    Wide sum = 0;
    Wide product = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      sum = std::max(sum, y.in_row(row) + column_[row]);
      product = std::max(product, times(y.in_row(row), column_[row]));
    }
    const auto offer_constant = [&](const char* sign, Wide most, auto value) {
      const auto sides = [=, this, &y] {
        return std::pair(y.text + sign + x_, write_number(format::narrow(most)));
      };
      if (format::kInt64.contains(most)) offer({Side::upper, value, sides, kTightRows, most});
    };
    offer_constant("+", sum, [&y, sum](std::size_t row) { return sum - y.in_row(row); });
    offer_constant("*", product, [&y, product](std::size_t row) {
      return y.in_row(row) == 0 ? format::kHuge : product / y.in_row(row);
    });
  }

  const Column& column_;
  std::string x_;
  std::size_t rows_;
  std::size_t step_;               // between the rows that are weighed
  std::vector<Interval> allowed_;  // in each of those, by the rules so far
  std::vector<Bound> bounds_;
  std::deque<Term> wholes_;  // the constants that bounds refer to
};

}  // namespace

Clauses tight_bounds(const Column& column, const Term* limit, std::span<const Term> earlier,
                     std::span<const Term> usual_limits) {
  if (column.cells.size() < kFewComparisons || column.range.low == column.range.high) return {};
  return BoundFinder(column, limit, earlier.last(std::min(earlier.size(), kMaxTerms)), usual_limits)
      .choose();
}

}  // namespace refute::inference
