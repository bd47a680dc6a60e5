#include "driver/search/file_tests.h"

#include "driver/core/hash.h"
#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"
#include "driver/judge/ending.h"
#include "driver/search/feed.h"
#include "driver/search/saved_cases.h"

namespace refute {
namespace {

constexpr double kSecondsForFlakyCase = 1;
// A brute force is checked on the small samples only, and not for long.
constexpr std::uintmax_t kLargestCheckedSample = 4096;
constexpr double kSecondsToCheckReference = 1;

std::string read_input(const Sample& test, const Problem& problem) {
  if (!test.generator) return read_file(test.input_path);
  Outcome printed = test.generator.fresh()->run_one({}, problem.helper_limits);
  if (!printed.succeeded()) {
    throw helper_fault(Culprit::generator, test.generator,
                       describe_ending(printed, problem.helper_limits), printed.errors);
  }
  return std::move(printed.output);
}

}  // namespace

LoadedTest load_test(const Sample& test, const Problem& problem, Validation& validation,
                     bool known_valid) {
  LoadedTest loaded = {read_input(test, problem)};
  const bool is_saved = is_saved_case(test.input_path, loaded.input);
  const std::optional<InputError> error =
      is_saved ? validation.check_one(loaded.input) : validation.admit(loaded.input);
  if (error && !known_valid) {
    throw Error(kExitUsage, Culprit::input, describe(*error, test.input_path));
  }
  // A saved answer is only what the reference once said.
  const bool reference_knows_best = problem.naive_reference || (is_saved && problem.reference);
  if (test.answer_path && !reference_knows_best) {
    loaded.answer =
        replace_all(std::string(without_bom(read_file(*test.answer_path))), "\r\n", "\n");
  }
  return loaded;
}

FileTests::FileTests(const Problem& problem, const Program& solution, Result& result)
    : problem_(problem), result_(result), validation_(problem), judge_(problem, solution) {}

Judgement FileTests::judge_test(const Case& test, bool was_flaky) {
  Judgement judgement = judge_.confirm(test);
  for (const Stopwatch trying;
       was_flaky && judgement.verdict == Verdict::ok && trying.seconds() < kSecondsForFlakyCase;) {
    const Ruling again = judge_.rule_afresh(test);
    if (again.needs_a_look()) judgement = judge_.confirm(test, &again);
  }
  if (judgement.verdict == Verdict::ok && (judgement.finding = judge_.sanitize(test.input))) {
    judgement.verdict = Verdict::undefined;
    judgement.reason = judgement.finding->summary;
  }
  return judgement;
}

void FileTests::judge(const Sample& test, bool known_valid) {
  LoadedTest loaded = load_test(test, problem_, validation_, known_valid);
  if (!loaded.answer && !problem_.reference && !problem_.checker && !problem_.interactor) {
    throw usage_error(fmt::format(
        "nothing says what is right for {}: give a reference with --brute, or put the answer in {}",
        test.input_path, fs::path(test.input_path).replace_extension(".out").string()));
  }
  const bool was_flaky = fs::path(test.input_path).filename().string().starts_with("flaky-");
  Judgement judgement = judge_test({loaded.input, loaded.answer}, was_flaky);
  result_.tests.push_back(
      {test.input_path, judgement.verdict, judgement.reason, judgement.seconds});
  result_.engine = "spawn";
  if (judgement.verdict == Verdict::skipped) {
    ++result_.skipped;
    return;
  }
  inputs_seen_.insert(hash_of(loaded.input));
  if (!is_failure(judgement.verdict) || has_ordinary_failure()) return;
  if (failure_ && judgement.verdict == Verdict::undefined) return;
  const ValidBy valid_by =
      validation_.check_one(loaded.input) ? ValidBy::given : validity_of(problem_, ValidBy::given);
  failure_ = {std::move(loaded.input), std::move(judgement), valid_by, test.input_path};
}

void FileTests::check_reference() {
  if (!problem_.reference || problem_.naive_reference || problem_.interactor) return;
  Panel panel(problem_, problem_.reference, Panel::Pace::fresh);
  const Stopwatch checking;
  for (const Sample& sample : problem_.samples) {
    if (checking.seconds() > kSecondsToCheckReference) return;
    if (!sample.answer_path || sample.generator) continue;
    if (fs::file_size(sample.input_path) > kLargestCheckedSample) continue;
    const LoadedTest test = load_test(sample, problem_, validation_, problem_.samples_are_valid);
    const Case known = {test.input, test.answer};
    const Ruling ruling = panel.rule({&known, 1}, {kSecondsToCheckReference, 0}).front();
    if (ruling.fault) throw Error(*ruling.fault);
    if (ruling.judgement.verdict != Verdict::wrong_answer) continue;
    if (std::optional<Error> fault = panel.doubt_helpers(test.input, ruling.judgement))
      throw *fault;
    throw helper_fault(
        Culprit::reference, problem_.reference,
        fmt::format("does not give the answer in {}. Mend it or, if its answer is right too, add "
                    "a --checker or a --tolerance. It printed",
                    *sample.answer_path),
        ruling.judgement.actual.empty() ? "(nothing)" : ruling.judgement.actual, test.input);
  }
}

}  // namespace refute
