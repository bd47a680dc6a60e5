#include "driver/search/search.h"

#include "driver/core/strings.h"
#include "driver/search/input_stats.h"
#include "driver/search/left_out.h"
#include "driver/search/lines_run.h"
#include "driver/search/next_step.h"
#include "driver/search/search_plan.h"
#include "driver/search/worker.h"

namespace refute {
namespace {

constexpr std::uint64_t kFewCases = 20;
constexpr std::uint64_t kCrashesOfAHopelessReference = 50;
constexpr std::uint64_t kTriesWithLaterFormats = 10;
// More open rounds keep more workers busy while one of them has a slow input. In a run that
// repeats, the number cannot depend on the workers, and each one more delays the feedback.
constexpr std::size_t kOpenRoundsPerWorker = 16;
constexpr std::size_t kOpenRoundsThatRepeat = 8;

class Search {
 public:
  Search(const Problem& problem, const Program& solution, const SearchOptions& options,
         const RunContext& context)
      : problem_(problem),
        solution_(solution),
        options_(options),
        state_(options, context),
        limits_(!options.must_repeat() || options.is_random_only),
        plan_(problem, solution, state_, limits_),
        left_out_(limits_, problem.judging.reference) {}

  SearchResult run() {
    const bool is_from_samples = problem_.inputs.sources.empty();
    if (is_from_samples && plan_.model() == nullptr) return {};
    // An assumed format may give an input on which the reference never ends, even as its first.
    if (is_from_samples && plan_.sample_models()->has_quick_witness()) limits_.learn_quick_start();
    const bool has_feedback = options_.must_repeat() && !options_.is_random_only;
    Rounds rounds({.propose =
                       [&](std::uint64_t position) {
                         return is_hopeless() ? std::nullopt : plan_.propose(position);
                       },
                   .observe = [&](Rounds::Round& round) { observe(round); },
                   .most_open_rounds = has_feedback ? kOpenRoundsThatRepeat
                                                    : kOpenRoundsPerWorker * options_.workers,
                   .must_repeat = has_feedback});
    run_workers(problem_, solution_, rounds, state_, limits_);

    const SearchFindings& found = state_.findings();
    SearchResult result{.failure = found.failure ? found.failure : found.sanitizer_finding,
                        .exception = found.exception,
                        .cases = stats_.cases(),
                        .distinct = stats_.distinct(),
                        .skipped = left_out_.skipped(),
                        .seconds = state_.seconds(),
                        .engine = std::string(found.engine ? found.engine->name : "")};
    if (result.exception) return result;
    result.warnings = warnings();
    if (result.failure) {
      result.failure->lines_of_passes = lines_.coverage();
      if (found.reference_fault)
        result.warnings.push_back(
            {"reference_crashed", "On another input, " + found.reference_fault->first_line()});
    } else if (found.reference_fault) {
      result.exception = std::make_exception_ptr(*found.reference_fault);
    } else {
      result.guess = found.guess;
      if (is_from_samples && stats_.cases() == 0) return {};
      try {
        describe_pass(result);
      } catch (const Interrupted&) {
        result.stats.reset();  // The counts and the guess still stand.
      }
    }
    if (is_from_samples) add_assumed_format(result);
    return result;
  }

 private:
  void add_assumed_format(SearchResult& result) const {
    result.assumed_format = plan_.model()->text;
    if (!result.failure || result.failure->is_guess()) {
      result.warnings.push_back(
          {"assumed_format",
           "There is no generator and no format, so refute worked out the format above from the "
           "samples. To keep it, save its lines in a .fmt file named after the solution, and "
           "correct them from the statement."});
      if (!result.failure && !result.guess && plan_.has_next_model()) {
        result.warnings.push_back(
            {"formats_not_reached",
             "The search ended before its last step, so there may be wider ranges and fewer rules "
             "to try than those of the format above. Raise --budget or --cases."});
      }
      append(result.warnings, plan_.sample_models()->about_odd_samples());
    }
    std::optional<Failure>& shown = result.failure ? result.failure : result.guess;
    if (!shown || !shown->is_guess()) return;
    shown->assumed_formats = plan_.sample_models()->formats_assumed_for(shown->input);
    result.assumed_format = shown->assumed_formats.empty() ? "" : shown->assumed_formats.back();
  }

  bool is_hopeless() const {
    // From the samples, a later format may be one that it accepts.
    const std::uint64_t tries = plan_.has_next_model() ? kTriesWithLaterFormats : 1;
    return stats_.cases() == 0 && left_out_.crashed() >= tries * kCrashesOfAHopelessReference;
  }

  void observe(Rounds::Round& round) {
    // The table of inputs is larger than the processor's cache, so its slots are fetched in one go.
    for (const auto& [begin, results] : round.results) {
      for (const Observation& observation : results) stats_.prefetch(observation.candidate.hash);
    }
    plan_.observe(round);
    for (const auto& [begin, results] : round.results) {
      for (const Observation& observation : results) {
        const Candidate& candidate = observation.candidate;
        if (observation.was_judged()) {
          stats_.add(observation, round.proposal.strategy);
          lines_.add(observation);
        } else if (candidate.state != Candidate::State::repeated) {
          left_out_.add(observation);
        } else if (!candidate.is_from_model) {
          stats_.add_repeat(round.proposal.strategy);
        }
      }
    }
  }

  std::vector<Warning> warnings() const {
    std::vector<Warning> all = left_out_.warnings(stats_.cases(), state_.findings().obstacle);
    for (const std::string& source : plan_.random_cases().unrepeatable_sources()) {
      all.push_back({"unrepeatable_generator",
                     source + " prints different inputs for one seed, so --seed cannot repeat this "
                              "run. You can still replay the saved cases."});
    }
    if (state_.findings().sanitized_cases == 0 && state_.findings().has_unfinished_audit) {
      all.push_back({"no_sanitizer",
                     "No case was checked for undefined behaviour, because no run with sanitizers "
                     "finished. They are many times slower, so try a larger --time-limit."});
    }
    if (const std::string& failure = state_.findings().limit_of_solution; !failure.empty()) {
      all.push_back({"fails_beyond_samples",
                     "The solution " + failure +
                         ". The samples do not go that far, so it may be beyond the statement's "
                         "limits. If it is not, write the limits in a format."});
    }
    append(all, state_.findings().about_validator);
    if (state_.findings().engines_disagreed) {
      all.push_back({"engines_disagree",
                     "A case failed under a fast engine but not in a fresh process, so it does "
                     "not count. A program may be reading memory that it never set."});
    }
    return all;
  }

  void describe_pass(SearchResult& result) {
    const std::stop_token& stop = state_.context().stop;
    const TinyInputs* tiny = plan_.tiny_inputs();
    const bool has_tried_all = tiny != nullptr && plan_.model()->is_exact && tiny->has_tried_all();
    append(result.warnings,
           stats_.signs_of_a_weak_pass(problem_.judging.can_judge(), has_tried_all));
    if (stop.stop_requested()) return;
    // Inputs that were only run make no pass, if the reference was asked and never answered.
    const bool was_asked = left_out_.skipped() + left_out_.refused() > 0;
    if (stats_.cases() == 0 || (was_asked && !stats_.has_compared())) {
      result.exception = std::make_exception_ptr(
          left_out_.nothing_judged(problem_.inputs, state_.findings().obstacle));
      return;
    }
    if (stats_.cases() < kFewCases && !options_.cases && !has_tried_all) {
      result.warnings.push_back(
          {"few_cases",
           "Very few cases fitted into the budget. Raise --budget, or generate smaller inputs."});
    }
    InputStats& stats = result.stats.emplace(stats_.summary(problem_.inputs, plan_.model(), stop));
    stats.sanitized_cases = state_.findings().sanitized_cases;
    stats.is_exhaustive =
        has_tried_all && options_.shard.count == 1 && problem_.inputs.most.empty();
    if (tiny != nullptr) stats.covered = tiny->covered();
    if (!stats.covered.empty() && !problem_.inputs.most.empty()) stats.covered += ", within --max";
    if (!problem_.judging.can_judge()) stats.most_compared_tokens = 0;
    if (options_.uses(Feature::tracing) && !problem_.judging.interactor)
      stats.lines_not_run = lines_.lines_not_run(solution_, stop);
    stats.next_step = next_step(
        stats, {.can_judge = problem_.judging.can_judge(),
                .knows_limits = problem_.inputs.can_validate(),
                .has_lowered_limits = !problem_.inputs.most.empty(),
                .has_used_up_learned_format =
                    problem_.inputs.sources.empty() && tiny != nullptr && tiny->has_tried_all(),
                .is_reference_in_the_way = !limits_.describe().empty() || left_out_.skipped() > 0});
  }

  const Problem& problem_;
  const Program& solution_;
  const SearchOptions& options_;
  SearchState state_;
  ReferenceLimits limits_;
  SearchPlan plan_;
  InputStatsCollector stats_;
  LeftOut left_out_;
  LinesRun lines_;
};

}  // namespace

SearchResult search(const Problem& problem, const Program& solution, const SearchOptions& options,
                    const RunContext& context) {
  return Search(problem, solution, options, context).run();
}

}  // namespace refute
