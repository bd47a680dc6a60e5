#pragma once

#include <deque>
#include <string>
#include <vector>

#include "gen/field_ranges.h"

namespace refute {

// Predicts how long a case takes, as a product of powers of its fields, such as n^2 * k. It only
// has to tell slow cases from quick ones, so for a quick case no prediction is too low.
class RunTimeModel {
 public:
  void learn(const FieldRanges& ranges, double seconds, double quick_seconds);

  // 0 until a slow case has been seen.
  double predict(const FieldRanges& ranges) const;
  bool knows_slow_cases() const { return !slow_.empty(); }

 private:
  // All numbers here are logarithms to base 2.
  struct Example {
    std::vector<double> magnitudes;  // in the order of `names_`; fields that came later are missing
    double log_seconds = 0;
  };

  std::vector<double> magnitudes_of(const FieldRanges& ranges) const;
  double log_seconds_of(const std::vector<double>& magnitudes) const;
  void move_towards(const Example& example);
  void fit();

  std::vector<std::string> names_;
  std::vector<double> powers_;
  double factor_ = -20;
  std::deque<Example> slow_;
  std::deque<Example> quick_;
};

}  // namespace refute
