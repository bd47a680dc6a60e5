#include "driver/search/shrinking.h"

#include <algorithm>
#include <utility>

#include "driver/core/files.h"
#include "driver/core/interrupt.h"
#include "driver/core/stopwatch.h"
#include "driver/search/feed.h"
#include "driver/search/oracle.h"
#include "driver/search/schedule.h"

namespace refute {
namespace {

constexpr std::size_t kStarts = 3;
constexpr std::size_t kExamples = 300;
constexpr std::size_t kExampleBytes = 2 << 20;
constexpr std::uint64_t kDrawsAtOnce = 64;
// Shares of the budget.
constexpr double kGatheringShare = 0.3;
constexpr double kRetryShare = 0.25;

ShrinkStep step_to(std::string_view pass, std::string_view input) {
  return {std::string(pass), count_tokens(input), input.size()};
}

class Session {
 public:
  Session(const Problem& problem, const Program& solution, const Failure& failure,
          const ShrinkOptions& options)
      : problem_(problem),
        options_(options),
        feed_(problem),
        oracle_(problem, solution, failure),
        best_{failure, {step_to("first failure", failure.input)}},
        starts_{failure.input} {}

  Shrinking run() {
    Shrinking result;
    try {
      if (oracle_.reproduces()) {
        add_samples();
        gather();
        examples_.insert(examples_.begin(), best_.failure.input);
        const Stopwatch learning;  // it may compile, and no budget pays for that
        result.structure = problem_.structure(examples_);
        unpaid_seconds_ = learning.seconds();
        cut(result);
      }
    } catch (const Interrupted&) {
      best_.complete = false;
    }
    result.valid = std::move(best_);
    return result;
  }

 private:
  double share_used() const { return (clock_.seconds() - unpaid_seconds_) / options_.seconds; }
  bool has_used(double share) const { return interrupt_requested || share_used() > share; }
  // The first cases are the likeliest to pay, so a slow generator may spend more on them.
  bool has_gathered_enough() const {
    return has_used(drawn_ < kExamples ? 2 * kGatheringShare : kGatheringShare);
  }

  void add_example(const std::string& input) {
    if (examples_.size() >= kExamples || example_bytes_ + input.size() > kExampleBytes) return;
    examples_.push_back(input);
    example_bytes_ += input.size();
  }

  void add_samples() {
    Validation validation(problem_);
    for (const Sample& sample : problem_.samples) {
      if (sample.generator || !fs::is_regular_file(sample.input_path)) continue;
      if (fs::file_size(sample.input_path) > kExampleBytes / 16) continue;
      std::string input = read_file(sample.input_path);
      if (!validation.admit(input)) add_example(input);
    }
  }

  // Judges those of a source's draws that are smaller than the best failure so far.
  void gather_from(std::size_t source, std::span<const CaseId> draws, std::vector<Failure>& found) {
    while (!draws.empty() && !has_gathered_enough()) {
      const std::vector<std::optional<std::string>> inputs = feed_.make(source, draws);
      const std::span<const CaseId> made = std::exchange(draws, draws.subspan(inputs.size()));
      drawn_ += inputs.size();
      std::vector<Case> smaller;
      for (const std::optional<std::string>& input : inputs) {
        if (!input) continue;
        add_example(*input);
        if (is_smaller(*input, found.back().input)) smaller.push_back({*input});
      }
      std::ranges::sort(smaller, is_smaller, &Case::input);
      for (std::span<const Case> rest = smaller; !rest.empty() && !has_gathered_enough();) {
        const std::vector<Trial> trials = oracle_.try_valid(rest);
        const auto passed =
            static_cast<std::size_t>(std::ranges::find(trials, Trial::fails) - trials.begin());
        if (passed < trials.size()) {
          const SourceKind& kind = problem_.sources[source];
          const auto input = std::find(inputs.begin(), inputs.end(), rest[passed].input);
          // The report names the first case that failed, if that was a case at all.
          const std::uint64_t number =
              best_.failure.case_number.value_or(made[input - inputs.begin()].number);
          found.push_back({**input, {}, validity_of(problem_, kind.valid_by), kind.name, number});
          break;
        }
        rest = rest.subspan(passed);
      }
    }
  }

  // Searches on for a moment: for smaller failures to start from, and for examples to learn from.
  // A rare failure needs a longer look, most of all where nothing else can shrink it.
  void gather() {
    if (problem_.sources.empty()) return;
    const std::uint64_t first = best_.failure.case_number.value_or(0) + 1;
    const std::uint64_t count =
        problem_.outline ? 500 : std::clamp<std::uint64_t>(20 * first, 2000, 50'000);
    const std::size_t sources = problem_.sources.size();
    std::vector<Failure> found = {best_.failure};
    options_.progress("shrinking: looking for smaller failures");
    try {
      for (std::uint64_t number = first; number < first + count && !has_gathered_enough();) {
        std::vector<std::vector<CaseId>> draws(sources);
        for (const std::uint64_t end = number + kDrawsAtOnce; number < end; ++number) {
          CaseId draw = numbered_case(options_.seed, number);
          draw.size.cap = std::min<std::uint64_t>(draw.size.cap, 40);
          draws[source_of(number, sources)].push_back(draw);
        }
        for (std::size_t source = 0; source < sources; ++source) {
          gather_from(source, draws[source], found);
        }
      }
    } catch (const Error&) {
      // A generator that fails on a later case takes nothing from the failure in hand.
    }
    best_.complete = !has_gathered_enough();
    adopt_smallest(found);
  }

  void adopt_smallest(std::vector<Failure>& found) {
    starts_.clear();
    for (; found.size() > 1; found.pop_back()) {
      std::optional<Judgement> judgement = confirm(found.back().input);
      if (!judgement) continue;
      best_.failure = found.back();
      best_.failure.judgement = std::move(*judgement);
      best_.steps.push_back(step_to("smaller case", best_.failure.input));
      break;
    }
    for (; !found.empty() && starts_.size() < kStarts; found.pop_back()) {
      starts_.push_back(std::move(found.back().input));
    }
  }

  // After Ctrl-C the best so far must still be confirmed. A second Ctrl-C stops that too.
  std::optional<Judgement> confirm(const std::string& input) {
    const bool was_interrupted = interrupt_requested.exchange(false);
    std::optional<Judgement> judgement = oracle_.confirm(input);
    if (was_interrupted) interrupt_requested = true;
    return judgement;
  }

  std::optional<std::string> fresh_input(std::uint64_t number, Size size) {
    try {
      return feed_.make_case({~options_.seed, number + 1, size});
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // One run of the shrinker, until `share` of the budget is used. Nothing if it is not confirmed.
  std::optional<Smaller> attempt(const Structure& structure, bool guessing, double share) {
    Smaller smaller = best_;
    const std::function<bool(std::string_view)> any;
    ShrinkTask task{
        .starts = starts_,
        .outliners = structure.outliners,
        .try_inputs =
            [&](std::span<const std::string> candidates) {
              return oracle_.try_inputs(candidates, guessing ? structure.is_plausible : any);
            },
        .should_stop = [&] { return has_used(share); },
        .on_smaller =
            [&](std::string_view pass, const std::string& input) {
              smaller.failure.input = input;
              smaller.steps.push_back(step_to(pass, input));
              options_.progress(fmt::format("shrinking: {} tokens", smaller.steps.back().tokens));
            },
        .seed = options_.seed};
    if (std::ranges::any_of(problem_.sources, &SourceKind::sized)) {
      task.fresh_input = [this](std::uint64_t number, Size size) {
        return fresh_input(number, size);
      };
    }
    try {
      const Shrunk shrunk = shrink(task);
      smaller.failure.input = shrunk.input;
      smaller.complete = shrunk.complete;
      smaller.needs_earlier_test = shrunk.needs_earlier_test;
    } catch (const Interrupted&) {
      smaller.complete = false;
    }
    if (smaller.failure.input == best_.failure.input) return smaller;
    std::optional<Judgement> judgement = confirm(smaller.failure.input);
    if (!judgement) return std::nullopt;
    smaller.failure.judgement = std::move(*judgement);
    smaller.failure.valid_by = validity_of(problem_, ValidBy::inferred);
    return smaller;
  }

  void cut(Shrinking& result) {
    const bool guessing = !problem_.can_validate();
    std::optional<Smaller> smaller = attempt(result.structure, guessing, 1);
    // The quick opinions misled it: an engine differs, or a slow run was taken for a hang.
    if (!smaller && !interrupt_requested && oracle_.become_careful()) {
      smaller = attempt(result.structure, guessing, std::max(1.0, share_used() + kRetryShare));
    }
    if (!smaller) {
      best_.complete = false;
    } else if (guessing && smaller->failure.input != best_.failure.input) {
      result.guess = std::move(smaller);
    } else {
      best_ = std::move(*smaller);
    }
  }

  const Problem& problem_;
  const ShrinkOptions& options_;
  Stopwatch clock_;
  double unpaid_seconds_ = 0;
  std::size_t drawn_ = 0;
  Feed feed_;
  Oracle oracle_;
  Smaller best_;
  std::vector<std::string> starts_;
  std::vector<std::string> examples_;
  std::size_t example_bytes_ = 0;
};

}  // namespace

Shrinking shrink_failure(const Problem& problem, const Program& solution, const Failure& failure,
                         const ShrinkOptions& options) {
  return Session(problem, solution, failure, options).run();
}

}  // namespace refute
