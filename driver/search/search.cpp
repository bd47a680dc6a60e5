#include "driver/search/search.h"

#include <fmt/core.h>

#include "driver/core/strings.h"
#include "driver/search/input_stats.h"
#include "driver/search/random_cases.h"
#include "driver/search/worker.h"

namespace refute {
namespace {

constexpr std::uint64_t kFewCases = 20;
constexpr std::size_t kOpenRoundsPerWorker = 16;

// The cases that were not judged, by cause.
struct LeftOut {
  std::uint64_t unanswered = 0;
  std::uint64_t too_large = 0;
  std::uint64_t rejected = 0;
  std::uint64_t empty = 0;  // empty inputs that a program could not take
};

class Search {
 public:
  Search(const Problem& problem, const SearchOptions& options, const RunContext& context)
      : problem_(problem),
        state_(options, context),
        random_(problem.inputs, options, size_limit_) {}

  SearchResult run(const Program& solution) {
    const SearchOptions& options = state_.options();
    Rounds rounds(
        {.strategies = {&random_},
         .most_inputs = options.cases ? options.shard.share_of(*options.cases) : UINT64_MAX,
         .most_open_rounds = kOpenRoundsPerWorker * options.workers,
         .on_observed = [&](const Observation& observation) { count(observation); }});
    run_workers(problem_, solution, rounds, state_, size_limit_);

    const SearchFindings& found = state_.findings();
    const bool was_stopped = state_.context().stop.stop_requested();
    SearchResult result{.failure = found.failure ? found.failure : found.sanitizer_finding,
                        .exception = found.exception,
                        .cases = stats_.cases(),
                        .distinct = stats_.distinct(),
                        .skipped = left_out_.unanswered + left_out_.too_large,
                        .seconds = state_.clock().seconds(),
                        .engine = std::string(found.engine ? found.engine->name : "")};
    if (result.exception) return result;
    result.warnings = warnings();
    if (result.failure) return result;
    append(result.warnings, stats_.signs_of_a_weak_pass());
    if (was_stopped) return result;
    if (stats_.cases() == 0) {
      result.exception = std::make_exception_ptr(nothing_judged());
      return result;
    }
    if (stats_.cases() < kFewCases && !options.cases) {
      result.warnings.push_back(
          {"few_cases",
           "Very few cases fitted into the budget. Raise --budget, or generate smaller inputs."});
    }
    result.stats = stats_.summary(problem_.inputs, state_.context().stop);
    result.stats->sanitized_cases = found.sanitized_cases;
    return result;
  }

 private:
  void count(const Observation& observation) {
    const auto& [candidate, result] = observation;
    if (candidate.state == Candidate::State::too_large) {
      ++left_out_.too_large;
    } else if (candidate.state == Candidate::State::rejected) {
      ++left_out_.rejected;
    } else if (result.judgement.verdict == Verdict::skipped) {
      ++left_out_.unanswered;
    } else if (result.judgement.verdict == Verdict::invalid) {
      ++left_out_.empty;
    } else {
      stats_.add(candidate.input, result.judgement);
    }
  }

  std::string slow_reference_hint() const {
    if (left_out_.too_large > 0) {
      return fmt::format(
          "The reference is too slow, or crashes, at sizes above about {}, so {} cases were "
          "skipped.",
          size_limit_.largest_cap(), left_out_.unanswered + left_out_.too_large);
    }
    return fmt::format(
        "The reference ran out of time or memory on {} cases, which were skipped. Generate smaller "
        "inputs, or raise --helper-time-limit.",
        left_out_.unanswered);
  }

  std::string empty_hint() const {
    return fmt::format("The generator prints nothing: {} empty inputs were left out.",
                       left_out_.empty);
  }

  std::string rejection_hint() const {
    return fmt::format("{} generated inputs were rejected, the last by this rule: {}",
                       left_out_.rejected, state_.findings().obstacle);
  }

  std::vector<Warning> warnings() const {
    std::vector<Warning> all;
    if (left_out_.unanswered + left_out_.too_large > 0) {
      all.push_back({"slow_reference", slow_reference_hint()});
    }
    if (left_out_.empty > 0) all.push_back({"empty_inputs", empty_hint()});
    if (left_out_.rejected > 4 * stats_.cases())
      all.push_back({"mostly_rejected", rejection_hint()});
    for (const std::string& source : random_.unrepeatable_sources()) {
      all.push_back({"unrepeatable_generator",
                     source + " prints different inputs for one seed, so --seed cannot repeat this "
                              "run. You can still replay the saved cases."});
    }
    if (state_.findings().engines_disagreed) {
      all.push_back({"engines_disagree",
                     "A case failed under a fast engine but not in a fresh process, so it does "
                     "not count. A program may be reading memory that it never set."});
    }
    return all;
  }

  Error nothing_judged() const {
    const std::string start = "no case could be judged. ";
    if (left_out_.unanswered > 0)
      return {kExitFault, Culprit::reference, start + slow_reference_hint()};
    if (left_out_.empty > 0) return {kExitFault, Culprit::generator, start + empty_hint()};
    if (left_out_.rejected == 0)
      return {kExitFault, Culprit::usage, start + "This shard has none."};
    const Culprit culprit =
        problem_.inputs.validators.empty() ? Culprit::format : Culprit::validator;
    return {kExitFault, culprit, start + rejection_hint()};
  }

  const Problem& problem_;
  SearchState state_;
  SizeLimit size_limit_;
  RandomCases random_;
  InputStatsCollector stats_;
  LeftOut left_out_;
};

}  // namespace

SearchResult search(const Problem& problem, const Program& solution, const SearchOptions& options,
                    const RunContext& context) {
  return Search(problem, options, context).run(solution);
}

}  // namespace refute
