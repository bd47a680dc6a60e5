#include "driver/usecases/use_case.h"

#include "driver/core/shell_limits.h"
#include "driver/core/strings.h"

namespace refute {

void record_outcome(Result& result, const RunContext& context, const std::function<void()>& step) {
  try {
    step();
  } catch (const Error& error) {
    result.error = error;
  } catch (const Interrupted&) {
    result.interrupted = true;
  } catch (const std::filesystem::filesystem_error& error) {
    result.error.emplace(kExitUsage, Culprit::input, error.what());
  } catch (const std::exception& error) {
    result.error.emplace(kExitFault, Culprit::refute, error.what() + low_limits_note());
  }
  if (context.stop.stop_requested()) {
    result.interrupted = true;
    result.error.reset();
  }
}

Result empty_result(const Problem& problem, const std::string& solution,
                    const RunOptions& options) {
  return {.solution = solution,
          .problem = problem.name,
          .roles = problem.roles,
          .seed = options.search.seed};
}

void add_test(Result& result, TestResult test) {
  result.engine = kSpawnEngine.name;
  if (test.verdict == Verdict::skipped) {
    ++result.skipped;
    if (std::ranges::count(result.warnings, "test_not_judged", &Warning::code) == 0) {
      result.warnings.push_back(
          {"test_not_judged", fmt::format("{} was not judged: {}.", test.path, test.reason)});
    }
  }
  result.tests.push_back(std::move(test));
}

void warn_of_unchecked_answers(Result& result) {
  if (std::ranges::count(result.warnings, "answers_not_checked", &Warning::code) > 0) return;
  result.warnings.push_back({"answers_not_checked",
                             "There is no reference, so the answers were not checked. Only "
                             "crashes, undefined behaviour and the limits were."});
}

void add_conclusion(Result& result, Conclusion conclusion) {
  result.counterexample = std::move(conclusion.counterexample);
  result.guess = std::move(conclusion.guess);
  append(result.warnings, conclusion.warnings);
}

std::optional<Failure> add_search(Result& result, SearchResult searched) {
  result.cases = searched.cases;
  result.distinct = searched.distinct;
  result.skipped += searched.skipped;
  result.search_seconds = searched.seconds;
  if (!searched.engine.empty()) result.engine = searched.engine;
  result.assumed_format = std::move(searched.assumed_format);
  result.coverage = std::move(searched.stats);
  append(result.warnings, searched.warnings);
  if (searched.exception) std::rethrow_exception(searched.exception);
  return searched.failure ? searched.failure : searched.guess;
}

void expect_sources(const InputSpec& inputs) {
  if (!inputs.sources.empty()) return;
  throw usage_error(
      "nothing can make inputs. Give --gen, --format, a testlib --validator, or a --problem that "
      "has a generator. `refute infer` writes a first format from samples, or from the tests of a "
      "--problem.");
}

}  // namespace refute
