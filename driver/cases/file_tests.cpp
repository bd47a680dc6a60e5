#include "driver/cases/file_tests.h"

#include "driver/cases/saved_cases.h"
#include "driver/core/hash.h"
#include "driver/core/stopwatch.h"
#include "driver/core/time_policy.h"
#include "driver/judge/ending.h"
#include "gen/normalize.h"

namespace refute {
namespace {

// A brute force is checked on the small samples only, and not for long.
constexpr std::uintmax_t kLargestCheckedSample = 4096;

std::string read_input(const Sample& test, const std::stop_token& stop) {
  if (!test.generator) return read_file(test.input_path);
  Outcome printed = test.generator.open(Isolation::fresh, stop)->run_one({}, test.generator.limits);
  if (!printed.succeeded()) {
    throw helper_fault(Culprit::generator, test.generator,
                       describe_ending(printed, test.generator.limits), printed.errors);
  }
  return std::move(printed.output);
}

}  // namespace

FileTests::LoadedTest FileTests::load(const Sample& test, bool known_valid) {
  LoadedTest loaded = {read_input(test, stop_)};
  const bool is_saved = is_saved_case(test.input_path, loaded.input);
  const std::optional<InputError> error =
      is_saved ? validation_.check_one(loaded.input) : validation_.normalize_file(loaded.input);
  if (error && !known_valid) {
    throw Error(kExitUsage, Culprit::input, describe(*error, test.input_path));
  }
  // A saved answer is only what the reference once said.
  const bool asks_reference =
      problem_.judging.reference_is_proven || (is_saved && problem_.judging.reference);
  if (test.answer_path && !asks_reference) {
    loaded.answer = normalize(read_file(*test.answer_path), Cleaning::encoding);
  }
  return loaded;
}

FileTests::FileTests(const Problem& problem, const Program& solution, const std::stop_token& stop)
    : problem_(problem),
      stop_(stop),
      validation_(problem.inputs, stop),
      judge_(problem.judging, solution, stop) {}

Judgement FileTests::judge_test(const Case& test, bool was_flaky) {
  Judgement judgement = judge_.confirm(test);
  for (const Stopwatch trying; was_flaky && judgement.verdict == Verdict::ok &&
                               trying.seconds() < time_policy::kReproducing;) {
    const CaseResult again = judge_.run_fresh(test);
    if (again.is_suspect()) judgement = judge_.confirm(test, &again);
  }
  if (judgement.verdict == Verdict::ok && (judgement.finding = judge_.sanitize(test.input))) {
    judgement.verdict = Verdict::undefined;
    judgement.reason = judgement.finding->summary;
  }
  return judgement;
}

TestResult FileTests::judge(const Sample& test, bool known_valid) {
  LoadedTest loaded = load(test, known_valid);
  if (!loaded.answer && !problem_.judging.can_judge()) {
    throw usage_error(fmt::format(
        "nothing says what is right for {}: give a reference with --brute, or put the answer in {}",
        test.input_path, fs::path(test.input_path).replace_extension(".out").string()));
  }
  const bool was_flaky = fs::path(test.input_path).filename().string().starts_with("flaky-");
  Judgement judgement = judge_test({loaded.input, loaded.answer}, was_flaky);
  TestResult result = {test.input_path, judgement.verdict, judgement.reason, judgement.seconds};
  if (judgement.verdict != Verdict::skipped) inputs_seen_.insert(hash_of(loaded.input));
  const bool is_worse =
      !failure_ || (!has_ordinary_failure() && judgement.verdict != Verdict::undefined);
  if (is_failure(judgement.verdict) && is_worse) {
    const ValidBy valid_by = validation_.check_one(loaded.input)
                                 ? ValidBy::given
                                 : problem_.inputs.validity(ValidBy::given);
    failure_ = {std::move(loaded.input), std::move(judgement), valid_by, test.input_path};
  }
  return result;
}

void FileTests::check_reference() {
  const Judging& judging = problem_.judging;
  if (!judging.reference || judging.reference_is_proven || judging.interactor) return;
  CaseRunner runner(judging, judging.reference, Isolation::fresh, stop_);
  const Stopwatch checking;
  for (const Sample& sample : problem_.samples) {
    if (checking.seconds() > time_policy::kCheckingReference) return;
    if (!sample.answer_path || sample.generator) continue;
    if (fs::file_size(sample.input_path) > kLargestCheckedSample) continue;
    const LoadedTest test = load(sample, problem_.samples_are_valid);
    const Case known = {test.input, test.answer};
    const CaseResult result = runner.run({&known, 1}, {time_policy::kCheckingReference, 0}).front();
    if (result.fault) throw Error(*result.fault);
    if (result.judgement.verdict != Verdict::wrong_answer) continue;
    if (std::optional<Error> fault = runner.check_helpers(test.input, result.judgement))
      throw *fault;
    throw helper_fault(
        Culprit::reference, judging.reference,
        fmt::format("does not give the answer in {}. Fix it or, if its answer is right too, add "
                    "a --checker or a --tolerance. It printed",
                    *sample.answer_path),
        result.judgement.actual.empty() ? "(nothing)" : result.judgement.actual, test.input);
  }
}

}  // namespace refute
