#include "driver/search/run_time_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "driver/search/input_model.h"

namespace refute {
namespace {

constexpr std::size_t kExamplesOfAKind = 64;
constexpr int kPasses = 64;
constexpr double kLearningRate = 0.4;
constexpr double kToleratedError = 1.5;  // a factor of about 3

}  // namespace

std::vector<double> RunTimeModel::magnitudes_of(const FieldRanges& ranges) const {
  std::vector<double> magnitudes(names_.size());
  for (const ObservedRange& range : ranges) {
    const auto name = std::ranges::find(names_, range.name);
    if (name != names_.end()) magnitudes[name - names_.begin()] = std::log2(magnitude(range));
  }
  return magnitudes;
}

double RunTimeModel::log_seconds_of(const std::vector<double>& magnitudes) const {
  return std::inner_product(magnitudes.begin(), magnitudes.end(), powers_.begin(), factor_);
}

double RunTimeModel::predict(const FieldRanges& ranges) const {
  return slow_.empty() ? 0 : std::exp2(log_seconds_of(magnitudes_of(ranges)));
}

// A step of the normalised least-mean-squares method. A larger field never makes a case quicker.
void RunTimeModel::move_towards(const Example& example) {
  // The logarithms of fields are about 10. With a weight of 1, the factor would hardly move.
  constexpr double kWeightOfFactor = 100;
  const std::vector<double>& magnitudes = example.magnitudes;
  const double step =
      kLearningRate * (example.log_seconds - log_seconds_of(magnitudes)) /
      std::inner_product(magnitudes.begin(), magnitudes.end(), magnitudes.begin(), kWeightOfFactor);
  factor_ += step * kWeightOfFactor;
  for (std::size_t i = 0; i < magnitudes.size(); ++i)
    powers_[i] = std::max(0.0, powers_[i] + step * magnitudes[i]);
}

// The quick cases come last. So where the fields explain nothing, all cases seem quick.
void RunTimeModel::fit() {
  for (int pass = 0; pass < kPasses; ++pass) {
    for (const Example& example : slow_) move_towards(example);
    for (const Example& example : quick_) {
      if (log_seconds_of(example.magnitudes) > example.log_seconds) move_towards(example);
    }
  }
}

void RunTimeModel::learn(const FieldRanges& ranges, double seconds, double quick_seconds) {
  for (const ObservedRange& range : ranges) {
    if (std::ranges::count(names_, range.name) == 0) names_.push_back(range.name);
  }
  powers_.resize(names_.size());
  const bool is_quick = seconds <= quick_seconds;
  Example example = {magnitudes_of(ranges), std::log2(is_quick ? quick_seconds / 2 : seconds)};
  const double error = log_seconds_of(example.magnitudes) - example.log_seconds;
  std::deque<Example>& examples = is_quick ? quick_ : slow_;
  examples.push_back(std::move(example));
  if (examples.size() > kExamplesOfAKind) examples.pop_front();
  if ((is_quick ? error : std::abs(error)) > kToleratedError) fit();
}

}  // namespace refute
