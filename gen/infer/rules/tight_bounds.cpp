#include "gen/infer/rules/tight_bounds.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/rules/bound_formulas.h"

namespace refute::inference {
namespace {

using format::Interval;
using format::Wide;

constexpr std::size_t kRowsForUsualLimit = 8;
constexpr std::size_t kMaxTerms = 7;
// The evidence comes from no more rows than this. A bound must still hold in all.
constexpr std::size_t kWeighedRows = 2000;

class BoundFinder {
 public:
  BoundFinder(const Column& column, const Term* limit, std::span<const Term> earlier,
              std::span<const Term> usual_limits)
      : column_(column), rows_(column.cells.size()), step_(1 + rows_ / kWeighedRows) {
    for (std::size_t row = 0; row < rows_; row += step_) {
      allowed_.push_back(
          {column.range.low, limit == nullptr ? column.range.high : limit->in_row(row)});
    }
    if (limit != nullptr) apply_order(*limit);
    for (const Term& y : earlier) apply_order(y);
    for (Bound& bound : possible_bounds(column, earlier, usual_limits)) {
      if (holds(bound, step_) && evidence_for(bound) > 0 && holds(bound))
        bounds_.push_back(std::move(bound));
    }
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
      if (all_rows([&](std::size_t row) { return column_[row] == best->value(row); }))
        return {std::string(best->rule).erase(best->rule.find("<="), 1)};
      clauses.push_back(best->rule);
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
        const Bound order{.side = sign < 0 ? Side::upper : Side::lower,
                          .value = [&](std::size_t row) { return y.in_row(row) + sign * gap; }};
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
    const bool is_tight = tight >= bound.tight_rows && met.size() == kTightRows;
    if (bound.constant) {
      // Some row has the largest sum or product anyway, so other rows must speak for it too.
      if (is_tight && (refused >= kTightRows || tight == allowed_.size())) return tight;
      // A limit that is not round needs a fifth of all rows.
      const bool is_likely = is_round(*bound.constant) || is_round(*bound.constant + 1) ||
                             5 * refused >= allowed_.size();
      return is_likely && refused >= 2 * kTightRowsIfUnusual ? 1 : 0;
    }
    if (is_tight) return tight;
    return bound.is_usual && refused >= kRowsForUsualLimit && rows_near(bound) >= kRowsForUsualLimit
               ? 1 + tight
               : 0;
  }

  const Column& column_;
  std::size_t rows_;
  std::size_t step_;               // between the rows that are weighed
  std::vector<Interval> allowed_;  // in each of those, by the rules so far
  std::vector<Bound> bounds_;
};

}  // namespace

Clauses tight_bounds(const Column& column, const Term* limit, std::span<const Term> earlier,
                     std::span<const Term> usual_limits) {
  if (column.cells.size() < kFewComparisons || column.range.low == column.range.high) return {};
  return BoundFinder(column, limit, earlier.last(std::min(earlier.size(), kMaxTerms)), usual_limits)
      .choose();
}

}  // namespace refute::inference
