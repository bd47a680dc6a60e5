#include "driver/counterexample/counterexample.h"

#include <utility>

#include "driver/cases/saved_cases.h"
#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/counterexample/shrink_failure.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"
#include "driver/judge/judge.h"

namespace refute {
namespace {

constexpr std::size_t kLargestDrawnBytes = 64 << 10;

std::string validity_in_words(const InputSpec& spec, const Failure& failure) {
  if (failure.valid_by == ValidBy::generator) return failure.origin + " printed it";
  if (failure.valid_by == ValidBy::given) return "it is " + failure.origin + ", as given";
  if (failure.valid_by == ValidBy::inferred) {
    return "it keeps the rules that held in all the examples; check it against the statement";
  }
  std::vector<std::string> reasons;
  if (spec.rules) reasons.push_back(spec.rules_description);
  for (const Helper& validator : spec.validators) {
    reasons.push_back(validator.program.name + " accepts it");
  }
  return join(reasons, "; ");
}

class CounterexampleMaker {
 public:
  CounterexampleMaker(const Problem& problem, const Program& solution,
                      const CounterexampleOptions& options, const RunContext& context)
      : problem_(problem), solution_(solution), options_(options), context_(context) {}

  Conclusion make(const Failure& failure) {
    const Stopwatch shrinking;
    ShrinkResult shrunk = {{failure}};
    if (options_.shrink_seconds && failure.judgement.verdict != Verdict::flaky &&
        !context_.stop.stop_requested()) {
      save(failure);
      shrunk = shrink_failure(problem_, solution_, failure,
                              {*options_.shrink_seconds, options_.seed}, context_);
    }
    const double seconds = shrinking.seconds();
    check_reference(shrunk.valid.failure);
    Conclusion conclusion = {present(std::move(shrunk.valid), shrunk.structure, seconds)};
    if (!conclusion.counterexample) {
      warnings_.push_back(
          {"unconfirmed_finding",
           "A sanitizer finding did not repeat in a fresh process, so it does not count."});
    } else if (shrunk.guess) {
      conclusion.guess = present(std::move(*shrunk.guess), shrunk.structure, seconds);
    }
    conclusion.warnings = std::move(warnings_);
    return conclusion;
  }

 private:
  std::string save(const Failure& failure) {
    if (!options_.out) return failure.origin;
    try {
      return SavedCases(*options_.out, solution_.name, problem_.identity)
          .save(failure.input, failure.judgement, failure.valid_by == ValidBy::inferred);
    } catch (const std::system_error& error) {
      if (warnings_.empty()) {
        warnings_.push_back(
            {"not_saved",
             fmt::format("The input was not saved ({}). Name another folder with --out.",
                         error.what())});
      }
      return {};
    }
  }

  // Nothing if a sanitizer finding does not repeat in a fresh build.
  std::optional<Counterexample> present(ShrunkFailure smaller, const Structure& structure,
                                        double seconds) {
    Failure& failure = smaller.failure;
    explain(failure);
    const std::optional<Finding>& finding = failure.judgement.finding;
    if (failure.judgement.verdict == Verdict::undefined) {
      if (!finding || is_about_resources(*finding)) return std::nullopt;
      failure.judgement.reason = finding->summary;
    }
    Counterexample example{.input = failure.input,
                           .judgement = failure.judgement,
                           .case_number = failure.case_number,
                           .origin = failure.origin,
                           .valid_by = failure.valid_by,
                           .validity = validity_in_words(problem_.inputs, failure),
                           .path = save(failure),
                           .shrink_complete = smaller.complete,
                           .shrink_seconds = seconds,
                           .steps = std::move(smaller.steps)};
    if (!example.path.empty()) example.replay = options_.replay(solution_.name, example.path);
    if (smaller.needs_earlier_test) {
      example.notes.emplace_back(
          "Each of these tests passes alone; one fails only after another. State is probably not "
          "reset between tests.");
    }
    illustrate(example, structure);
    return example;
  }

  // A brute force is often written for small inputs only, and refute's own inputs go to the limits.
  // Its answer proves nothing where it overflows an array or an integer.
  void check_reference(const Failure& failure) const {
    const std::vector<InputSource>& sources = problem_.inputs.sources;
    const auto source = std::ranges::find(sources, failure.origin, &InputSource::name);
    const Program& reference = problem_.judging.reference;
    if (source == sources.end() || source->is_users() || !reference) return;
    if (failure.judgement.verdict != Verdict::wrong_answer || context_.stop.stop_requested())
      return;
    const std::optional<Finding> finding =
        Judge(problem_.judging, reference, context_.stop).explain(failure.input);
    if (!finding || is_about_resources(*finding)) return;
    throw helper_fault(Culprit::reference, reference,
                       "disagrees with the solution, but has undefined behaviour on this input. "
                       "Fix it, lower the format's limits, or trust it with --sanitize off",
                       fmt::format("{}:{}: {}", finding->file, finding->line, finding->summary),
                       failure.input);
  }

  void explain(Failure& failure) const {
    const Verdict verdict = failure.judgement.verdict;
    if (is_over_a_limit(verdict)) return;
    try {
      std::optional<Finding> finding =
          Judge(problem_.judging, solution_, context_.abort).explain(failure.input);
      const bool relevant =
          finding && (verdict == Verdict::runtime_error || !is_about_resources(*finding));
      failure.judgement.finding = relevant ? std::move(finding) : std::nullopt;
    } catch (const Interrupted&) {
      failure.judgement.finding.reset();
    }
  }

  void illustrate(Counterexample& example, const Structure& structure) const {
    if (example.input.size() > kLargestDrawnBytes) return;
    if (problem_.inputs.draw) example.picture = problem_.inputs.draw(example.input);
    if (problem_.inputs.outline) {
      example.outline = problem_.inputs.outline(example.input);
    } else if (!structure.outliners.empty()) {
      example.outline = structure.outliners.front()(example.input);
    }
  }

  const Problem& problem_;
  const Program& solution_;
  const CounterexampleOptions& options_;
  const RunContext& context_;
  std::vector<Warning> warnings_;
};

}  // namespace

Conclusion make_counterexample(const Problem& problem, const Program& solution,
                               const Failure& failure, const CounterexampleOptions& options,
                               const RunContext& context) {
  return CounterexampleMaker(problem, solution, options, context).make(failure);
}

}  // namespace refute
