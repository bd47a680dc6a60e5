#include "driver/counterexample/shrink_failure.h"

#include <fmt/format.h>

#include "driver/core/stopwatch.h"
#include "driver/core/time_policy.h"
#include "driver/counterexample/gather.h"
#include "driver/counterexample/needless_zeros.h"
#include "driver/search/examples.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kStarts = 3;

ShrinkStep step_to(std::string_view pass, std::string_view input) {
  return {std::string(pass), count_tokens(input), input.size()};
}

class FailureShrinker {
 public:
  FailureShrinker(const Problem& problem, const Program& solution, const Failure& failure,
                  const ShrinkOptions& options, const RunContext& context)
      : problem_(problem),
        options_(options),
        context_(context),
        inputs_(problem.inputs, context.stop),
        predicate_(problem, solution, failure, context),
        best_{failure, {step_to("first failure", failure.input)}} {}

  ShrinkResult run() {
    ShrinkResult result;
    try {
      if (predicate_.reproduces()) {
        std::vector<std::string> examples = gather_starts();
        examples.insert(examples.begin(), best_.failure.input);
        const Stopwatch
            learning;  // This may compile, so its time does not count against the budget.
        result.structure = problem_.inputs.structure(examples, context_.stop);
        free_seconds_ = learning.seconds();
        result.guess = shrink_best(result.structure);
      }
    } catch (const Interrupted&) {
      best_.complete = false;
    }
    result.valid = std::move(best_);
    result.reference_fault = predicate_.reference_fault();
    return result;
  }

 private:
  double share_used() const { return (clock_.seconds() - free_seconds_) / options_.seconds; }
  bool has_used(double share) const {
    return context_.stop.stop_requested() || share_used() > share;
  }

  // Takes the smallest gathered failure as the best, and returns the examples.
  std::vector<std::string> gather_starts() {
    context_.progress("shrinking: looking for smaller failures");
    best_.complete = true;
    auto [found, examples] = gather(
        problem_, best_.failure, options_.seed, inputs_, predicate_, [&](std::uint64_t made) {
          const bool stops =
              has_used((made < kMostExamples ? 2 : 1) * time_policy::kGatheringShare);
          best_.complete = best_.complete && !stops;
          return stops;
        });
    for (; found.size() > 1; found.pop_back()) {
      std::optional<Judgement> judgement = predicate_.confirm(found.back().input);
      if (!judgement) continue;
      best_.failure = found.back();
      best_.failure.judgement = std::move(*judgement);
      best_.steps.push_back(step_to("smaller case", best_.failure.input));
      break;
    }
    for (; !found.empty() && starts_.size() < kStarts; found.pop_back()) {
      starts_.push_back(std::move(found.back().input));
    }
    return examples;
  }

  std::optional<std::string> fresh_input(std::uint64_t number, Size size) {
    try {
      return inputs_.make_one({~options_.seed, number + 1, size});
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  void raise_zeros(Failure& guess) {
    const auto fails = [&](const std::string& input) {
      return predicate_.try_inputs({&input, 1}, nullptr).front() == Trial::fails;
    };
    guess.input = without_needless_zeros(
        guess.input, std::get<Format>(Format::parse(guess.assumed_formats.back())),
        examples_from_samples(problem_, context_.stop), fails);
  }

  // One run of the shrinker, until `share` of the budget is used. Nothing if it is not confirmed.
  std::optional<ShrunkFailure> attempt(const Structure& structure, double share) {
    ShrunkFailure smaller = best_;
    if (predicate_.reference_fault()) starts_ = {best_.failure.input};  // the others are unchecked
    const auto is_plausible = problem_.inputs.can_validate() ? nullptr : structure.is_plausible;
    ShrinkTask task{
        .starts = starts_,
        .outliners = structure.outliners,
        .try_inputs =
            [&](std::span<const std::string> candidates) {
              return predicate_.try_inputs(candidates, is_plausible);
            },
        .should_stop = [&] { return has_used(share); },
        .on_smaller =
            [&](std::string_view pass, const std::string& input) {
              smaller.failure.input = input;
              smaller.steps.push_back(step_to(pass, input));
              context_.progress(fmt::format("shrinking: {} tokens", smaller.steps.back().tokens));
            },
        .seed = options_.seed};
    if (problem_.inputs.format) {
      task.cut_coarsely = std::bind_front(&Format::cut_coarsely, *problem_.inputs.format);
    }
    if (problem_.inputs.can_choose_size()) {
      task.fresh_input = std::bind_front(&FailureShrinker::fresh_input, this);
    }
    try {
      const Shrunk shrunk = shrink(task);
      smaller.failure.input = shrunk.input;
      if (!smaller.failure.assumed_formats.empty()) raise_zeros(smaller.failure);
      smaller.complete = best_.complete && shrunk.complete;
      smaller.needs_earlier_test = shrunk.needs_earlier_test;
    } catch (const Interrupted&) {
      smaller.complete = false;
    }
    if (smaller.failure.input == best_.failure.input) return smaller;
    std::optional<Judgement> judgement = predicate_.confirm(smaller.failure.input);
    if (!judgement) return std::nullopt;
    smaller.failure.judgement = std::move(*judgement);
    smaller.failure.valid_by = problem_.inputs.validity(ValidBy::inferred);
    return smaller;
  }

  // Improves the best failure or, where nothing can validate a smaller one, returns it as a guess.
  std::optional<ShrunkFailure> shrink_best(const Structure& structure) {
    const bool checked_reference = predicate_.reference_fault().has_value();
    std::optional<ShrunkFailure> smaller = attempt(structure, 1);
    // It ended on an input where the reference is wrong. Now each step checks the reference.
    if (!smaller && !checked_reference && predicate_.reference_fault()) {
      smaller = attempt(structure, std::max(1.0, share_used() + time_policy::kRetryShare));
    }
    // The quick runs misled the shrinker: an engine differs, or a slow run looked like a hang.
    if (!smaller && !context_.stop.stop_requested() && predicate_.use_fresh_processes()) {
      smaller = attempt(structure, std::max(1.0, share_used() + time_policy::kRetryShare));
    }
    if (!smaller) {
      best_.complete = false;
    } else if (!problem_.inputs.can_validate() && smaller->failure.input != best_.failure.input) {
      return smaller;
    } else {
      best_ = std::move(*smaller);
    }
    return std::nullopt;
  }

  const Problem& problem_;
  const ShrinkOptions& options_;
  const RunContext& context_;
  Stopwatch clock_;
  double free_seconds_ = 0;
  ValidInputs inputs_;
  FailurePredicate predicate_;
  ShrunkFailure best_;
  std::vector<std::string> starts_;
};

}  // namespace

ShrinkResult shrink_failure(const Problem& problem, const Program& solution, const Failure& failure,
                            const ShrinkOptions& options, const RunContext& context) {
  return FailureShrinker(problem, solution, failure, options, context).run();
}

}  // namespace refute
