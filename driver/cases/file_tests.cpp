#include "driver/cases/file_tests.h"

#include <array>

#include "driver/cases/sample_input.h"
#include "driver/cases/saved_cases.h"
#include "driver/core/hash.h"
#include "driver/core/stopwatch.h"
#include "driver/core/time_policy.h"
#include "driver/judge/ending.h"
#include "gen/encoding.h"
#include "gen/normalize.h"

namespace refute {
namespace {

// A brute force is checked on the small files only, and not for long.
constexpr std::uintmax_t kLargestCheckedSample = 4096;

// A quick Python solution also gets this many other hash seeds on each file.
constexpr std::uint32_t kHashSeedsForAFile = 3;
constexpr double kQuickRun = 0.1;

constexpr std::array kHiddenByFastEngines = {"re-", "tle-", "mle-", "ub-", "flaky-"};

bool is_named(const fs::path& path, std::string_view prefix) {
  return path.filename().string().starts_with(prefix);
}

// The reference never saw such a saved case, and may need minutes for it. A wrong answer had one
// to be compared with, even if its file was copied alone.
bool was_too_large_to_answer(fs::path saved) {
  return !is_named(saved, "wa-") && !fs::exists(saved.replace_extension(".out"));
}

// A pass in a fresh process is followed by every check that could still show a failure.
Judgement judge_thoroughly(Judge& judge, const Case& test, const fs::path& path) {
  Judgement judgement = judge.confirm(test);
  if (judgement.verdict != Verdict::ok) return judgement;
  const Case answered = with_answer(test.input, judgement);
  std::vector<std::uint32_t> hash_seeds;
  if (const std::uint32_t recorded = origin_of(path).hash_seed) hash_seeds.push_back(recorded);
  for (std::uint32_t seed = 1; seed <= kHashSeedsForAFile && judgement.seconds < kQuickRun;
       ++seed) {
    hash_seeds.push_back(seed);
  }
  for (const std::uint32_t seed : hash_seeds) {
    if (!judge.has_hash_seed()) break;
    if (auto failure = judge.recheck(test, answered.answer, seed)) return *failure;
  }
  if (is_named(path, "flaky-")) {
    if (auto failure = judge.find_rare_failure(answered)) return *failure;
  }
  const Fills fills = is_named(path, "ub-") ? Fills::every : Fills::while_quick;
  const auto finding =
      judge.can_sanitize() ? judge.sanitizer().check_all(answered, fills).finding : std::nullopt;
  return finding ? undefined_behaviour(judgement, *finding) : judgement;
}

}  // namespace

FileTests::LoadedTest FileTests::load(const Sample& test, bool known_valid) {
  LoadedTest loaded = {input_of(test, stop_)};
  if (test.is_verbatim) {
    if (test.answer_path) loaded.answer = read_file(*test.answer_path);
    return loaded;
  }
  const bool is_saved = loaded.is_saved = is_saved_case(test.input_path, loaded.input);
  const std::optional<InputError> error =
      is_saved ? validation_.check_one(loaded.input) : validation_.normalize_file(loaded.input);
  if (error && (!known_valid || encoding_mistake(loaded.input))) {
    throw Error(kExitUsage, Culprit::input, describe(*error, test.input_path));
  }
  // A saved answer is only what the reference once said.
  const bool asks_reference =
      problem_.judging.reference_is_proven || (is_saved && problem_.judging.reference);
  if (test.answer_path && !asks_reference) {
    loaded.answer = normalize(read_file(*test.answer_path), Cleaning::encoding);
    if (const auto mistake = is_saved ? std::nullopt : encoding_mistake(*loaded.answer)) {
      throw Error(kExitUsage, Culprit::input, describe(*mistake, *test.answer_path));
    }
  }
  return loaded;
}

FileTests::FileTests(const Problem& problem, const Program& solution, const std::stop_token& stop)
    : problem_(problem),
      solution_(solution),
      stop_(stop),
      validation_(problem.inputs, stop),
      judge_(problem.judging, solution, stop),
      alone_(no_judging_, solution, stop) {}

// Even a short input may hold a number that is too large for a brute force.
Judgement FileTests::ask_reference_briefly(std::string_view input) {
  const Case test = {input};
  const TimeLimits brief = {time_policy::kBatch, time_policy::kCheckingReference};
  return judge_.screen({&test, 1}, brief).front().judgement;
}

Judgement FileTests::judge_loaded(const Sample& test, const LoadedTest& loaded) {
  const fs::path path = test.input_path;
  if (test.adapt) {
    Judging judging = problem_.judging;
    Program solution = solution_;
    test.adapt(judging, solution);
    Judge judge(judging, solution, stop_);
    return judge_thoroughly(judge, loaded.as_case(), path);
  }
  const Judging& judging = problem_.judging;
  const bool is_unanswered =
      loaded.is_saved && was_too_large_to_answer(path) && judging.reference && !judging.interactor;
  if (is_unanswered) {
    Judgement alone = judge_thoroughly(alone_, {loaded.input}, path);
    const bool has_failed = is_failure(alone.verdict);
    if (has_failed || path.parent_path().filename() != "slow") {
      if (!has_failed && loaded.input.size() > kLargestCheckedSample) return alone;
      const Judgement asked = ask_reference_briefly(loaded.input);
      if (asked.verdict != Verdict::invalid && (has_failed || !asked.expected)) return alone;
    }
  }
  Judgement judgement = judge_thoroughly(judge_, loaded.as_case(), path);
  if (judgement.verdict == Verdict::invalid) {
    throw Error(kExitUsage, Culprit::input,
                fmt::format("{}: {}", test.input_path, judgement.reason));
  }
  if (judgement.verdict != Verdict::skipped || is_unanswered) return judgement;
  Judgement alone = judge_thoroughly(alone_, {loaded.input}, path);
  return is_failure(alone.verdict) ? alone : judgement;
}

TestResult FileTests::judge_quickly(const Sample& saved) {
  const auto names = [&](std::string_view prefix) { return is_named(saved.input_path, prefix); };
  if (std::ranges::none_of(kHiddenByFastEngines, names) &&
      origin_of(saved.input_path).hash_seed == 0) {
    const LoadedTest loaded = load(saved, false);
    const Case test = loaded.as_case();
    const CaseResult result = judge_.screen({&test, 1}, judge_.real_limits()).front();
    if (!result.fault && result.judgement.verdict == Verdict::ok) {
      inputs_seen_.insert(hash_of(loaded.input));
      return {saved.input_path, Verdict::ok, "", result.judgement.seconds};
    }
  }
  return judge(saved, false);
}

TestResult FileTests::judge(const Sample& test, bool known_valid) {
  LoadedTest loaded = load(test, known_valid);
  if (!loaded.answer && !problem_.judging.can_judge()) ++unchecked_;
  Judgement judgement = judge_loaded(test, loaded);
  TestResult result = {test.input_path, judgement.verdict, judgement.reason, judgement.seconds};
  if (judgement.verdict != Verdict::skipped) inputs_seen_.insert(hash_of(loaded.input));
  const bool is_worse =
      !failure_ || (!has_ordinary_failure() && (judgement.verdict != Verdict::undefined ||
                                                judgement.depends_on_unset_memory()));
  if (is_failure(judgement.verdict) && is_worse) {
    const ValidBy valid_by = test.adapt || validation_.check_one(loaded.input)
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
    if (!sample.answer_path || sample.generator || sample.adapt) continue;
    if (fs::file_size(sample.input_path) > kLargestCheckedSample) continue;
    const LoadedTest test = load(sample, problem_.samples_are_valid);
    const Case known = test.as_case();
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
