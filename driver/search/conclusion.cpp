#include "driver/search/conclusion.h"

#include <utility>

#include "driver/core/interrupt.h"
#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"
#include "driver/judge/judge.h"

namespace refute {
namespace {

constexpr std::size_t kLargestDrawnBytes = 64 << 10;

std::string validity_in_words(const Problem& problem, const Failure& failure) {
  if (failure.valid_by == ValidBy::generator) return failure.origin + " printed it";
  if (failure.valid_by == ValidBy::given) return "it is " + failure.origin + ", as given";
  if (failure.valid_by == ValidBy::inferred) {
    return "it keeps the rules that held in all the examples; check it against the statement";
  }
  std::vector<std::string> reasons;
  if (problem.rules) reasons.push_back(problem.rules_description);
  for (const Helper& validator : problem.validators) {
    reasons.push_back(validator.program.name + " accepts it");
  }
  return join(reasons, "; ");
}

class Conclusion {
 public:
  Conclusion(const Problem& problem, const Program& solution, const ConclusionOptions& options,
             Result& result)
      : problem_(problem), solution_(solution), options_(options), result_(result) {}

  std::string save(const Failure& failure) {
    if (!options_.saved) return failure.origin;
    try {
      return options_.saved->save(failure.input, failure.judgement,
                                  failure.valid_by == ValidBy::inferred);
    } catch (const std::system_error& error) {
      if (!std::exchange(has_warned_, true)) {
        result_.warnings.push_back(
            {"not_saved",
             fmt::format("The input was not saved ({}). Name another folder with --out.",
                         error.what())});
      }
      return {};
    }
  }

  // Nothing if a sanitizer finding does not repeat in a fresh build.
  std::optional<Counterexample> present(Smaller smaller, const Structure& structure,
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
                           .validity = validity_in_words(problem_, failure),
                           .path = save(failure),
                           .shrink_complete = smaller.complete,
                           .shrink_seconds = seconds,
                           .steps = std::move(smaller.steps)};
    if (!example.path.empty()) example.replay = options_.replay(example.path);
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
  void vet_reference(const Failure& failure) const {
    const auto source = std::ranges::find(problem_.sources, failure.origin, &SourceKind::name);
    if (source == problem_.sources.end() || !source->sized || !problem_.sanitized_reference) return;
    if (failure.judgement.verdict != Verdict::wrong_answer || interrupt_requested) return;
    const Program reference = problem_.sanitized_reference();
    const std::optional<Finding> finding = Judge(problem_, reference).explain(failure.input);
    if (!finding || is_about_resources(*finding)) return;
    throw helper_fault(Culprit::reference, reference,
                       "disagrees with the solution, but has undefined behaviour on this input. "
                       "Mend it, lower the format's limits, or trust it with --sanitize off",
                       fmt::format("{}:{}: {}", finding->file, finding->line, finding->summary),
                       failure.input);
  }

 private:
  void explain(Failure& failure) const {
    const Verdict verdict = failure.judgement.verdict;
    if (verdict >= Verdict::time_limit && verdict <= Verdict::output_limit) return;
    interrupt_requested = false;  // this is quick, and a second Ctrl-C still ends it
    try {
      std::optional<Finding> finding = Judge(problem_, solution_).explain(failure.input);
      const bool relevant =
          finding && (verdict == Verdict::runtime_error || !is_about_resources(*finding));
      failure.judgement.finding = relevant ? std::move(finding) : std::nullopt;
    } catch (const Interrupted&) {
      failure.judgement.finding.reset();
    }
  }

  void illustrate(Counterexample& example, const Structure& structure) const {
    if (example.input.size() > kLargestDrawnBytes) return;
    if (problem_.draw) example.picture = problem_.draw(example.input);
    if (problem_.outline) {
      example.outline = problem_.outline(example.input);
    } else if (!structure.outliners.empty()) {
      example.outline = structure.outliners.front()(example.input);
    }
  }

  const Problem& problem_;
  const Program& solution_;
  const ConclusionOptions& options_;
  Result& result_;
  bool has_warned_ = false;
};

}  // namespace

void conclude(const Problem& problem, const Program& solution, const Failure& failure,
              const ConclusionOptions& options, Result& result) {
  Conclusion conclusion(problem, solution, options, result);
  const Stopwatch shrinking;
  Shrinking shrunk = {{failure}};
  if (options.shrink && failure.judgement.verdict != Verdict::flaky && !interrupt_requested) {
    conclusion.save(failure);
    shrunk = shrink_failure(problem, solution, failure, *options.shrink);
  }
  const double seconds = shrinking.seconds();
  if (options.vets_reference) conclusion.vet_reference(shrunk.valid.failure);
  result.interrupted = interrupt_requested;
  result.counterexample = conclusion.present(std::move(shrunk.valid), shrunk.structure, seconds);
  if (!result.counterexample) {
    result.warnings.push_back({"unconfirmed_finding",
                               "A sanitizer finding did not repeat in a fresh process, so it does "
                               "not count."});
  } else if (shrunk.guess) {
    result.guess = conclusion.present(std::move(*shrunk.guess), shrunk.structure, seconds);
  }
}

}  // namespace refute
