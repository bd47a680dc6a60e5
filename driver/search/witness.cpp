#include "driver/search/witness.h"

#include <fmt/format.h>

#include <array>

#include "driver/core/strings.h"
#include "driver/judge/finding.h"
#include "driver/judge/unread_input.h"
#include "gen/primes.h"

namespace refute {
namespace {

constexpr std::size_t kSamplesTried = 10;
// Each sample is run four times, and this counts the first run.
constexpr double kSecondsOnSamples = 0.5;
// If it ends on no sample, none of its other signs can be used.
constexpr double kSecondsOnSmallestSample = 3;
constexpr double kSanitizerSlowdown = 4;
constexpr std::int64_t kSmallestInfinity = 500;
constexpr std::array<std::string_view, 5> kUsualInfinities = {"inf", "nan", "2147483647",
                                                              "2147483648", "9223372036854775807"};

bool has_finding(const Outcome& sanitized) {
  const std::optional<Finding> finding = parse_finding(sanitized.errors);
  return finding && !is_about_resources(*finding);
}

}  // namespace

const Program& witness_of(const Judging& judging, const Program& solution) {
  if (judging.reference) return judging.reference;
  return judging.other_solutions.empty() ? solution : judging.other_solutions.front();
}

std::optional<std::int64_t> as_constant_of(const Program& program, std::string_view word) {
  constexpr std::int64_t kSetByMemset = 0x3f3f3f3f;
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(word);
  const bool is_known =
      number == kSetByMemset || std::ranges::count(program.literals.numbers, number) > 0;
  return is_known ? number : std::nullopt;
}

bool is_infinity_of(const Program& program, std::string_view word) {
  constexpr std::int64_t kBillion = 1'000'000'000;
  const std::optional<std::int64_t> number = as_constant_of(program, word);
  return number >= kBillion && !is_prime(*number);
}

Witness::Witness(const Problem& problem, const Program& solution,
                 std::span<const std::string> samples, const std::stop_token& stop)
    : program_(witness_of(problem.judging, solution)),
      ordinary_(program_.open(Isolation::fast, stop)),
      piecewise_(program_.open(Isolation::fast, stop)),
      sanitized_(program_.open(Isolation::fast, stop, Build::sanitized)) {
  std::vector<std::string_view> tried(samples.begin(), samples.end());
  tried.resize(std::min(tried.size(), kSamplesTried));
  std::ranges::stable_sort(tried, {}, &std::string_view::size);
  double spent = 0;
  for (const std::string_view sample : tried) {
    if (spent > kSecondsOnSamples) break;
    const bool is_smallest = sample == tried.front();
    const double limit = is_smallest ? kSecondsOnSmallestSample : time_policy::kCheckingReference;
    const Outcome plain = ordinary_->run_one({.input = sample}, {limit, program_.limits.megabytes});
    if (is_smallest) ends_on_a_sample_ = !plain.timed_out();
    spent += plain.seconds;
    if (!plain.succeeded()) continue;
    seconds_on_samples_ = std::max(seconds_on_samples_, plain.seconds);
    always_prints_ = always_prints_ && !trim_end(plain.output).empty();
    never_prints_infinity_ = never_prints_infinity_ && !prints_infinity(sample, plain.output);
    stops_by_itself_ = stops_by_itself_ && !reads_past_end(sample, plain);
    learn_reading(sample, plain);
    if (has_finding(run_sanitized(sample))) sanitized_.reset();
  }
}

// With `scanf("%d ")`, a program looks at the next word. With `read`, it may lose a part of a
// piece.
void Witness::learn_reading(std::string_view sample, const Outcome& plain) {
  if (fewest_unread_ == 0) return;
  const auto piecewise = run_piecewise(*piecewise_, sample, {seconds(), kHelperLimits.megabytes});
  if (!piecewise) return;
  const bool is_same = piecewise->outcome.succeeded() && piecewise->outcome.output == plain.output;
  fewest_unread_ = std::min(fewest_unread_, is_same ? piecewise->unread_words : 0);
  most_unread_ = std::max(most_unread_, piecewise->unread_words);
}

Reading Witness::reading_of(std::string_view input) {
  if (fewest_unread_ == 0 || fewest_unread_ > kSpareWords) return Reading::unknown;
  const auto piecewise = run_piecewise(*piecewise_, input, {seconds(), kHelperLimits.megabytes});
  if (!piecewise) return Reading::unknown;
  if (piecewise->unread_words < fewest_unread_) return Reading::too_much;
  if (!piecewise->outcome.succeeded()) return Reading::unknown;
  if (piecewise->unread_words == fewest_unread_) return Reading::exact;
  // A program may stop reading as soon as it knows the answer.
  return most_unread_ > fewest_unread_ ? Reading::unknown : Reading::too_little;
}

Outcome Witness::run(Runner& runner, std::string_view input) const {
  const double slowdown = &runner == ordinary_.get() ? 1 : kSanitizerSlowdown;
  return runner.run_one({.input = input}, {slowdown * seconds(), kHelperLimits.megabytes});
}

// A search for a best value starts from a large constant. If the program prints that constant, it
// found nothing, although the statement probably promises that there is an answer.
bool Witness::prints_infinity(std::string_view input, std::string_view output) const {
  // In a list, it is often what the statement asks for, as for a vertex that cannot be reached.
  std::string_view word = take_word(output);
  if (word.starts_with('-')) word.remove_prefix(1);
  const bool is_constant = as_constant_of(program_, word) >= kSmallestInfinity;
  return (is_constant || std::ranges::count(kUsualInfinities, word) > 0) && !contains(input, word);
}

// A program that has read all it wants does the same whatever follows.
bool Witness::reads_past_end(std::string_view input, const Outcome& plain) {
  const std::string longer = fmt::format("{}7 1 9 2 8 3\n5 4 6 1 9 2\n", input);
  const Outcome outcome = run(*ordinary_, longer);
  return !outcome.succeeded() || outcome.output != plain.output;
}

Outcome Witness::run_sanitized(std::string_view input) {
  return sanitized_ ? run(*sanitized_, input) : Outcome();
}

bool Witness::ends_quickly(std::string_view input) {
  const double limit = time_policy::kQuickReference + 2 * seconds_on_samples_;
  return !ordinary_->run_one({.input = input}, {limit, kHelperLimits.megabytes}).timed_out();
}

bool Witness::accepts(std::string_view input) {
  const Outcome plain = run(*ordinary_, input);
  if (plain.timed_out()) return !ends_on_a_sample_;
  if (!plain.succeeded() || (always_prints_ && trim_end(plain.output).empty())) return false;
  if (never_prints_infinity_ && prints_infinity(input, plain.output)) return false;
  if (stops_by_itself_ && reads_past_end(input, plain)) return false;
  return reading_of(input) != Reading::too_much && !has_finding(run_sanitized(input));
}

}  // namespace refute
