#include "driver/counterexample/counterexample.h"

#include <utility>

#include "driver/cases/saved_cases.h"
#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/core/time_policy.h"
#include "driver/counterexample/hints.h"
#include "driver/counterexample/notes.h"
#include "driver/counterexample/shrink_failure.h"
#include "driver/counterexample/unlike_samples.h"
#include "driver/judge/ending.h"
#include "driver/judge/finding.h"
#include "driver/judge/judge.h"
#include "driver/search/examples.h"

namespace refute {
namespace {

constexpr std::size_t kLargestDrawnBytes = 64 << 10;

std::string validity_in_words(const InputSpec& spec, const Failure& failure) {
  if (failure.valid_by == ValidBy::generator) return failure.origin + " printed it";
  if (failure.valid_by == ValidBy::given) return "it is " + failure.origin + ", as given";
  if (!failure.assumed_formats.empty())
    return "it fits the format that refute assumed; check it against the statement";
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

// The generator whose word alone makes this input valid, if there is one.
std::optional<GeneratorVersion> generator_of(const Failure& failure) {
  if (failure.valid_by == ValidBy::generator) return current_version_of(failure.origin);
  return failure.valid_by == ValidBy::given ? origin_of(failure.origin).generator : std::nullopt;
}

// Naming the file of a guess does not make it valid for later runs.
bool stays_a_guess(const Failure& failure) {
  return failure.valid_by == ValidBy::inferred ||
         (failure.valid_by == ValidBy::given && is_saved_guess(failure.origin));
}

// A guess from the samples is shrunk within the format that the report shows with it.
void keep_to_format(InputSpec& spec, const std::string& text) {
  const Format format = std::get<Format>(Format::parse(text));
  spec.learn = [format](std::span<const std::string>, const std::stop_token&) {
    return Structure{{std::bind_front(&Format::outline, format)},
                     [format](std::string_view input) { return !format.check(input); }};
  };
}

class CounterexampleMaker {
 public:
  // `idle_reference`, if it is set, was taken out of the problem because the failure is too large.
  CounterexampleMaker(const Problem& problem, const Program& solution, Program idle_reference,
                      const CounterexampleOptions& options, const RunContext& context)
      : problem_(problem),
        solution_(solution),
        idle_reference_(std::move(idle_reference)),
        options_(options),
        context_(context) {}

  Conclusion make(const Failure& failure) {
    check_reference(failure);
    const Stopwatch shrinking;
    ShrinkResult shrunk = {{failure}};
    if (options_.shrink_seconds && failure.judgement.verdict != Verdict::flaky &&
        !context_.stop.stop_requested()) {
      save(failure);
      options_.before_shrinking(failure);
      shrunk = shrink_failure(problem_, solution_, failure,
                              {*options_.shrink_seconds, options_.seed}, context_);
      if (shrunk.valid.failure.input != failure.input &&
          !ask_idle_reference(shrunk.valid.failure, failure)) {
        shrunk.valid = {failure};
      }
      if (shrunk.guess && !ask_idle_reference(shrunk.guess->failure, failure)) shrunk.guess.reset();
    }
    const double seconds = shrinking.seconds();
    Conclusion conclusion = {present(std::move(shrunk.valid), shrunk.structure, seconds)};
    if (!conclusion.counterexample) {
      warnings_.push_back(
          {"unconfirmed_finding",
           "A sanitizer finding did not repeat in a fresh process, so it does not count."});
    } else {
      if (shrunk.guess)
        conclusion.guess = present(std::move(*shrunk.guess), shrunk.structure, seconds);
      if (shrunk.reference_fault) {
        conclusion.counterexample->notes.push_back(note_on_reference(*shrunk.reference_fault));
      }
    }
    conclusion.warnings = std::move(warnings_);
    return conclusion;
  }

 private:
  // It may be able to answer a smaller input. False if that input is invalid, or less sure to be
  // valid than the one that was found.
  bool ask_idle_reference(Failure& smaller, const Failure& found) const {
    if (!idle_reference_) return true;
    try {
      const Limits brief = {time_policy::kCheckingReference, idle_reference_.limits.megabytes};
      Outcome outcome = idle_reference_.open(Isolation::fresh, context_.abort)
                            ->run_one({.input = smaller.input}, brief);
      if (outcome.succeeded()) {
        smaller.judgement.expected = std::move(outcome.output);
        return true;
      }
      if (outcome.ending == Ending::exited && outcome.code == kExitInvalidInput) return false;
      if (found.is_guess()) smaller.valid_by = ValidBy::inferred;
      return found.is_guess() || !may_refuse_inputs(idle_reference_);
    } catch (const Interrupted&) {
      return false;
    }
  }

  std::string save(const Failure& failure) {
    if (!options_.out) return failure.origin;
    try {
      return SavedCases(*options_.out, solution_.name, problem_.identity)
          .save(failure.input, failure.judgement, stays_a_guess(failure), generator_of(failure));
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
    std::vector<std::string> notes = explain(failure);
    const std::optional<Finding>& finding = failure.judgement.finding;
    if (failure.judgement.verdict == Verdict::undefined) {
      if (!finding) return std::nullopt;
      failure.judgement = undefined_behaviour(failure.judgement, *finding);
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
                           .steps = std::move(smaller.steps),
                           .notes = std::move(notes)};
    if (!example.path.empty()) example.replay = options_.replay(solution_.name, example.path);
    if (smaller.needs_earlier_test) {
      example.notes.emplace_back(
          "Each of these tests passes alone; one fails only after another. State is probably not "
          "reset between tests.");
    }
    if (auto note = compare_with_samples(failure)) example.notes.push_back(std::move(*note));
    if (auto note = note_infinity(failure, problem_.judging.reference))
      example.notes.push_back(std::move(*note));
    add_hints(problem_.judging, solution_, example);
    illustrate(example, structure);
    return example;
  }

  // The shrinker checks the reference on each input that it confirms.
  void check_reference(const Failure& failure) const {
    const Judgement& judgement = failure.judgement;
    const bool rests_on_answer =
        judgement.verdict == Verdict::wrong_answer || judgement.verdict == Verdict::flaky;
    if (!rests_on_answer || judgement.answer_is_given) return;
    try {
      Judge judge(problem_.judging, solution_, context_.abort);
      if (auto fault = judge.check_reference({failure.input, judgement.expected})) throw *fault;
    } catch (const Interrupted&) {
      return;  // The failure is reported unchecked, rather than lost.
    }
  }

  // Adds the sanitizers' finding to the failure, and returns notes on its cause.
  std::vector<std::string> explain(Failure& failure) const {
    Judgement& judgement = failure.judgement;
    // A finding of unset memory has repeated already, against another fill.
    if (!judgement.depends_on_unset_memory()) judgement.finding.reset();
    if (is_over_a_limit(judgement.verdict)) return {};
    try {
      Judge judge(problem_.judging, solution_, context_.abort);
      std::optional<Finding> finding;
      if (judge.can_sanitize()) {
        const Fills fills =
            judgement.verdict == Verdict::undefined ? Fills::every : Fills::while_quick;
        const Case test =
            idle_reference_ ? Case{failure.input} : with_answer(failure.input, judgement);
        finding = judge.sanitizer().explain(test, fills);
      }
      if (finding &&
          (judgement.verdict == Verdict::runtime_error || !is_about_resources(*finding))) {
        judgement.finding = std::move(finding);
      }
      return notes_on_cause(problem_.judging, solution_, failure, context_.abort);
    } catch (const Interrupted&) {
      return {};
    }
  }

  std::optional<std::string> compare_with_samples(const Failure& failure) const {
    if (failure.assumed_formats.empty()) return std::nullopt;
    try {
      return note_unlike_samples(failure.input, failure.assumed_formats,
                                 examples_from_samples(problem_, context_.abort));
    } catch (const Interrupted&) {
      return std::nullopt;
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
  const Program idle_reference_;
  const CounterexampleOptions& options_;
  const RunContext& context_;
  std::vector<Warning> warnings_;
};

}  // namespace

Conclusion make_counterexample(const Problem& problem, const Program& solution,
                               const Failure& failure, const CounterexampleOptions& options,
                               const RunContext& context) {
  Problem adapted = problem;
  Program program = solution;
  Program idle_reference;
  CounterexampleOptions chosen = options;
  const auto sample = std::ranges::find(problem.samples, failure.origin, &Sample::input_path);
  if (sample != problem.samples.end() && sample->adapt) {
    // Another input, or a copy of this one, would lack the test's own arguments and files.
    sample->adapt(adapted.judging, program);
    chosen.shrink_seconds.reset();
    chosen.out.reset();
  } else if (!failure.judgement.expected && problem.judging.reference &&
             !problem.judging.interactor) {
    // The reference cannot answer this input.
    idle_reference = std::exchange(adapted.judging, {}).reference;
  }
  if (!failure.assumed_formats.empty())
    keep_to_format(adapted.inputs, failure.assumed_formats.back());
  return CounterexampleMaker(adapted, program, std::move(idle_reference), chosen, context)
      .make(failure);
}

}  // namespace refute
