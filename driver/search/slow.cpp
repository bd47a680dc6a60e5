#include "driver/search/slow.h"

#include <array>
#include <bit>
#include <map>
#include <unordered_set>

#include "driver/core/files.h"
#include "driver/core/hash.h"
#include "driver/core/interrupt.h"
#include "driver/core/stopwatch.h"
#include "driver/judge/ending.h"
#include "driver/search/feed.h"
#include "gen/mutate/reshape.h"

namespace refute {
namespace {

// The lower rungs are for the plot. Draws then stay at the top, where the limits decide the size.
constexpr std::array<std::uint64_t, 9> kLadder = {100,    300,     1'000,   3'000,    10'000,
                                                  30'000, 100'000, 300'000, 1'000'000};
constexpr std::uint64_t kRareCap = 4'000'000;  // for a grid of 2000 by 2000
// A new shape gains more than a change to an old one, until the usual shapes have been seen.
constexpr std::uint64_t kDrawsBeforeClimbing = 30;
constexpr double kShareBeforeClimbing = 0.5;

class SlowSearch {
 public:
  SlowSearch(const Problem& problem, const Program& solution, const SlowOptions& options)
      : problem_(problem),
        options_(options),
        runner_(solution.fresh()),
        validation_(problem),
        feed_(problem),
        random_(options.seed) {
    result_.run = {.solution = solution.name, .problem = problem.name, .seed = options.seed};
    result_.limits = problem.limits;
  }

  SlowResult run() {
    try {
      for (std::size_t i = 0; i < problem_.samples.size() && !is_over(); ++i)
        try_sample(problem_.samples[i]);
      while (!is_over() && (!problem_.sources.empty() || can_climb())) {
        throw_if_interrupted();
        ++tries_;
        if (should_climb()) {
          climb();
        } else {
          draw();
        }
      }
    } catch (const Interrupted&) {
      result_.run.interrupted = true;
    }
    return finish();
  }

 private:
  bool is_over() const {
    return result_.is_tle || (options_.cases && tries_ >= *options_.cases) ||
           (options_.budget_seconds && clock_.seconds() >= *options_.budget_seconds && tries_ > 0);
  }

  // Without rules or a validator, a changed input could not be called valid.
  bool can_climb() const { return result_.slowest && problem_.can_validate(); }

  bool should_climb() {
    const bool is_late = options_.budget_seconds &&
                         clock_.seconds() > kShareBeforeClimbing * *options_.budget_seconds;
    const bool has_seen_enough =
        draws_ >= (is_late ? kLadder.size() : kDrawsBeforeClimbing) * problem_.sources.size();
    return can_climb() && (problem_.sources.empty() || (has_seen_enough && random_.chance(0.4)));
  }

  void try_sample(const Sample& sample) {
    std::string input = read_file(sample.input_path);
    if (!validation_.admit(input)) measure(std::move(input), sample.input_path, ValidBy::given);
  }

  void draw() {
    const std::size_t which = draws_ % problem_.sources.size();
    const std::size_t rung = draws_ / problem_.sources.size();
    const std::uint64_t top = rung % 4 == 3 ? kRareCap : kLadder.back();
    const CaseId order{
        options_.seed, ++draws_, {rung < kLadder.size() ? kLadder.at(rung) : top, true}};
    std::optional<std::string> input = std::move(feed_.make(which, {&order, 1}).front());
    const SourceKind& kind = problem_.sources[which];
    if (!input) ++result_.run.skipped;
    if (input) measure(std::move(*input), kind.name, kind.valid_by);
  }

  void climb() {
    const MeasuredInput& best = *result_.slowest;
    if (!outline_ && problem_.outline) outline_ = problem_.outline(best.input);
    if (!outline_ && problem_.structure) {
      for (const Outliner& outliner : problem_.structure({&best.input, 1}).outliners) {
        if (!outline_) outline_ = outliner(best.input);
      }
    }
    if (!outline_) return;
    std::string input = reshape(*outline_, random_);
    if (!validation_.check_one(input)) measure(std::move(input), best.origin, best.valid_by);
  }

  void measure(std::string input, const std::string& origin, ValidBy valid_by) {
    if (!seen_.insert(hash_of(input)).second) return;
    MeasuredInput candidate{
        .input = std::move(input), .origin = origin, .valid_by = validity_of(problem_, valid_by)};
    const Job job{.input = candidate.input};
    Outcome outcome = runner_->run_one(job, problem_.limits);
    // A busy machine can cost one run its time.
    if (outcome.timed_out()) outcome = runner_->run_one(job, problem_.limits);
    result_.run.distinct = ++result_.run.cases;
    candidate.measurement = {candidate.input.size(), outcome.seconds, outcome.kilobytes};
    if (!outcome.succeeded()) candidate.ending = describe_ending(outcome, problem_.limits);
    plot(candidate.measurement);

    result_.is_tle = outcome.timed_out();
    if (!outcome.succeeded() && !result_.is_tle &&
        (!result_.crash || candidate.input.size() < result_.crash->input.size())) {
      result_.crash = candidate;
    }
    if (result_.is_tle || !result_.slowest ||
        outcome.seconds > result_.slowest->measurement.seconds) {
      result_.slowest = std::move(candidate);
      outline_.reset();
    }
    options_.progress(fmt::format("{} inputs, the slowest {:.3f} s", result_.run.cases,
                                  result_.slowest->measurement.seconds));
  }

  void plot(const Measurement& run) {
    Measurement& point = curve_[std::bit_width(run.bytes)];
    point = {std::max(point.bytes, run.bytes), std::max(point.seconds, run.seconds),
             std::max(point.kilobytes, run.kilobytes)};
  }

  SlowResult finish() {
    Result& run = result_.run;
    if (!result_.slowest && !run.interrupted) {
      throw Error(kExitFault, Culprit::generator,
                  problem_.sources.empty()
                      ? "none of the samples is valid"
                      : "no valid input could be made; in the way: " + feed_.obstacle());
    }
    for (const auto& [doubling, point] : curve_) result_.curve.push_back(point);
    run.search_seconds = clock_.seconds();
    run.engine = runner_->engine();
    if (result_.is_tle) return std::move(result_);
    if (std::none_of(problem_.sources.begin(), problem_.sources.end(),
                     std::mem_fn(&SourceKind::sized))) {
      run.warnings.push_back({"sizes_not_chosen",
                              "Inputs were no larger than the generators and files made them; with "
                              "--format, refute goes up to the problem's limits."});
    } else if (draws_ < kLadder.size() * problem_.sources.size()) {
      run.warnings.push_back(
          {"largest_not_reached",
           "The search ended before the largest sizes; raise --budget or --cases."});
    }
    if (run.skipped > run.cases) {
      run.warnings.push_back(
          {"mostly_invalid",
           "Most inputs were invalid and left out, the last because of: " + feed_.obstacle()});
    }
    return std::move(result_);
  }

  const Problem& problem_;
  const SlowOptions& options_;
  std::unique_ptr<Runner> runner_;
  Validation validation_;
  Feed feed_;
  Random random_;

  Stopwatch clock_;
  std::uint64_t tries_ = 0;
  std::uint64_t draws_ = 0;

  std::unordered_set<std::uint64_t> seen_;
  std::optional<Outline> outline_;  // of the slowest input
  std::map<std::size_t, Measurement> curve_;
  SlowResult result_;
};

}  // namespace

SlowResult find_slowest(const Problem& problem, const Program& solution,
                        const SlowOptions& options) {
  return SlowSearch(problem, solution, options).run();
}

}  // namespace refute
