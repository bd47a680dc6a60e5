#include "driver/usecases/answers.h"

#include "driver/judge/ending.h"

namespace refute {
namespace {

constexpr std::size_t kMostInvalidInARow = 2000;

}  // namespace

Answers::Answers(const Judging& judging, const std::stop_token& stop)
    : reference_(judging.quick_reference ? judging.quick_reference : judging.reference) {
  if (judging.interactor) throw usage_error("an interactive problem has no answers to write");
  if (!reference_) throw usage_error("writing answers needs a reference. Name one with --brute.");
  runner_ = reference_.open(Isolation::fresh, stop);
}

std::optional<std::string> Answers::to(const std::string& input) {
  Outcome outcome = runner_->run_one({.input = input}, reference_.limits);
  const bool is_invalid = outcome.ending == Ending::exited && outcome.code == kExitInvalidInput;
  invalid_in_a_row_ = is_invalid ? invalid_in_a_row_ + 1 : 0;
  if (outcome.succeeded()) return std::move(outcome.output);
  if (is_invalid && invalid_in_a_row_ < kMostInvalidInARow) return std::nullopt;
  throw helper_fault(Culprit::reference, reference_, describe_ending(outcome, reference_.limits),
                     outcome.errors, input);
}

}  // namespace refute
