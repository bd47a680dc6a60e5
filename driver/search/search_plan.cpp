#include "driver/search/search_plan.h"

#include <future>

#include "driver/core/hash.h"
#include "driver/core/time_policy.h"
#include "driver/search/biased_cases.h"
#include "driver/search/format_cases.h"
#include "driver/search/mutations.h"

namespace refute {
namespace {

// The shares of a search, in percent. A strategy that does not apply leaves its share to the
// others.
constexpr double kRandomShare = 8;
constexpr double kTinyShare = 4;
constexpr double kBiasedShare = 11;
constexpr double kMutationShare = 36;
constexpr double kSmallShapesShare = 2;
constexpr double kMediumShapesShare = 8;
constexpr double kTimedShapesShare = 4;
constexpr double kLimitsShare = 20;
constexpr double kSanitizedLimitsShare = 7;
constexpr std::uint64_t kTinyHeadStart = 12;  // inputs
constexpr double kTinyHeadStartShare = 0.08;
// A guess is worth much less than a failure of the user's own generator.
constexpr double kGuessingShare = 0.25;

// Tracing costs more than judging. Mutation needs it for every input, but from the other strategies
// a sample is enough to start from.
constexpr std::uint64_t kRoundsPerTrace = 3;
constexpr std::uint64_t kRoundsPerTraceWhenGuessing = 256;

// Until then repeats are run too, since a solution may be wrong only now and then.
constexpr std::uint64_t kFirstCases = 2000;
// Starting the programs may use up the time that the first cases were meant to have.
constexpr std::uint64_t kCasesOfASlowStart = 100;
// There is nothing to learn from fewer cases than this.
constexpr std::uint64_t kCasesOfSlowPrograms = 16;
constexpr double kLatestStart = 0.8;  // as a share of the budget
constexpr double kLatestStartOfLargeInputs = 0.4;
constexpr std::uint64_t kCasesBeforeEverything = 20'000;
constexpr std::uint64_t kFewestCasesWorthTracing = 1000;
constexpr double kCasesOfModelsWithNoBudget = 1e6;
constexpr std::uint64_t kFewestCasesPerModel = 50;
constexpr std::size_t kFewestExamples = 30;
constexpr std::size_t kExamples = 300;
constexpr std::size_t kExampleBytes = 2 << 20;

}  // namespace

SearchPlan::SearchPlan(const Problem& problem, const Program& solution, SearchState& state,
                       const ReferenceLimits& limits)
    : problem_(problem),
      solution_(solution),
      state_(state),
      options_(state.options()),
      limits_(limits),
      model_(given_model(problem, solution)),
      mix_(options_.workers),
      random_(problem.inputs, options_, limits) {
  if (problem.inputs.sources.empty()) {
    sample_models_.emplace(problem, solution, state);
    start_next_model();
    began_at_ = state_.seconds();
    return;
  }
  start_format_strategies();
  mix_.add("random", kRandomShare, random_);
}

template <class Kind, class... Arguments>
Kind& SearchPlan::make_strategy(Arguments&&... arguments) {
  others_.push_back(std::make_unique<Kind>(std::forward<Arguments>(arguments)...));
  return static_cast<Kind&>(*others_.back());
}

bool SearchPlan::guesses_beside_a_generator() const {
  return model_->makes_guesses() && !sample_models_;
}

void SearchPlan::restart_mix() {
  mix_.restart(options_.must_repeat() ? StrategyMix::Cost::bytes : StrategyMix::Cost::seconds);
}

// How much of the search is used, in the unit that limits it, and how much there is in all.
std::pair<double, double> SearchPlan::progress() const {
  const auto counted = static_cast<double>(counted_);
  if (options_.cases)
    return {counted, static_cast<double>(options_.shard.share_of(*options_.cases))};
  if (options_.seconds) return {state_.seconds(), *options_.seconds};
  return {counted, kCasesOfModelsWithNoBudget};
}

// Once the solution has shown a limit of its own, a bolder model would only go further past it.
bool SearchPlan::has_next_model() const {
  return sample_models_ && sample_models_->most_left() > 0 &&
         (options_.must_repeat() || !state_.has_limit_of_solution());
}

// With slow programs there is no time for all models, and the cautious ones are worth more.
bool SearchPlan::is_next_model_due() const {
  if (!has_next_model()) return false;
  if (tiny_ != nullptr && tiny_->has_tried_all()) return true;
  // The second model learns from the reference why it refuses inputs.
  if (sample_models_->is_at_first() && !has_judged_ && observed_ >= kFewestCasesPerModel)
    return true;
  return progress().first >= model_ends_at_ && counted_ >= model_began_at_ + kFewestCasesPerModel;
}

// The models get equal parts of what is left. The corpus stays, since each model allows the inputs
// of those before it.
void SearchPlan::start_next_model() {
  SharedModel next = sample_models_->next();
  if (!next) return;
  model_ = std::move(next);
  const auto [used, all] = progress();
  model_ends_at_ = used + (all - used) / static_cast<double>(sample_models_->most_left() + 1);
  model_began_at_ = counted_;
  mix_.retire_all();
  start_format_strategies();
  mix_.add("random", kRandomShare, make_strategy<FormatCases>(model_, options_));
  if (stage_ >= Stage::learning) start_learning_strategies();
  if (stage_ >= Stage::everything) start_strategies_at_limits();
}

void SearchPlan::start_format_strategies() {
  if (!model_ || !model_->format || guesses_beside_a_generator()) return;
  if (options_.uses(Feature::tiny)) {
    tiny_ = &make_strategy<TinyInputs>(model_, options_);
    mix_.add("tiny", kTinyShare, *tiny_);
    // If the programs are so slow that only a few inputs fit, those should differ more.
    const bool is_timed = options_.seconds && !options_.must_repeat();
    mix_.give_head_start(kTinyHeadStart,
                         is_timed ? kTinyHeadStartShare * *options_.seconds : HUGE_VAL);
  }
  if (options_.uses(Feature::biased))
    mix_.add("biased", kBiasedShare, make_strategy<BiasedCases>(model_, options_, limits_));
}

void SearchPlan::start_learning() {
  stage_ = Stage::learning;
  if (!model_) {
    model_ = learned_model(problem_, solution_, std::move(examples_), state_);
    start_format_strategies();
  }
  start_learning_strategies();
}

void SearchPlan::start_learning_strategies() {
  restart_mix();
  // Shrinking would take the word of a validator that checks only a part, and call a guess valid.
  if (!model_ || (model_->makes_guesses() && problem_.inputs.can_validate())) return;
  if (options_.uses(Feature::mutation)) {
    auto& mutations = make_strategy<Mutations>(model_, options_, corpus_);
    mix_.add("mutation", guesses_beside_a_generator() ? kGuessingShare : kMutationShare, mutations);
    mutations_ = &mutations;
  }
  // An interactive solution cannot run alone.
  if (!options_.uses(Feature::large) || guesses_beside_a_generator() || problem_.judging.interactor)
    return;
  using Scale = LargeInputs::Scale;
  const auto scale = [&](Scale which, LargeInputs* next) {
    return &make_strategy<LargeInputs>(which, next, model_, options_, corpus_);
  };
  // Limits that are only guessed are no measure of time or memory.
  if (model_->knows_limits()) {
    if (solution_.open(Isolation::fast, {}, Build::sanitized))
      at_sanitized_limits_ = scale(Scale::sanitized_limits, nullptr);
    at_limits_ = scale(Scale::limits, at_sanitized_limits_);
    timed_shapes_ = scale(Scale::timed, at_limits_);
  }
  LargeInputs* medium = scale(Scale::medium, at_limits_);
  mix_.add("large", kMediumShapesShare, *medium);
  mix_.add("large", kSmallShapesShare, *scale(Scale::small, medium));
}

void SearchPlan::start_strategies_at_limits() {
  for (const auto& [strategy, share] :
       {std::pair(at_limits_, kLimitsShare), {at_sanitized_limits_, kSanitizedLimitsShare}}) {
    if (strategy == nullptr) continue;
    mix_.add("large", share, *strategy);
    // A share of a few small cases would not pay for even one of these.
    if (options_.must_repeat()) mix_.give_head_start(strategy->fixed_shapes());
  }
  // No time may decide anything in a run that repeats.
  if (timed_shapes_ != nullptr && !options_.must_repeat())
    mix_.add("large", kTimedShapesShare, *timed_shapes_);
  restart_mix();
}

Turn SearchPlan::turn_at(std::uint64_t position, std::size_t most) const {
  if (!has_quota()) return {position, most};
  const bool is_late = has_used(kLatestStartOfLargeInputs);
  // With slow programs, one large input may take seconds. Small ones get their chance first.
  return {.position = position,
          .most = most,
          .allows_large = observed_ >= kFirstCases || is_late,
          .is_short_of_cases = observed_ < kCasesOfASlowStart && is_late};
}

void SearchPlan::start_everything() {
  stage_ = Stage::everything;
  start_strategies_at_limits();
  const bool is_long = options_.cases ? *options_.cases >= kFewestCasesWorthTracing
                                      : options_.seconds >= time_policy::kShortestTracedSearch;
  if (!model_ || !is_long || !options_.uses(Feature::tracing) ||
      !options_.uses(Feature::mutation) || problem_.judging.interactor)
    return;
  state_.without_the_clock([&] {
    const auto build = [&](const Program& program) {
      return program && program.open(Isolation::fast, {}, Build::traced) != nullptr;
    };
    std::future<bool> has_reference =
        std::async(std::launch::async, build, std::cref(problem_.judging.reference));
    is_tracing_ = build(solution_);
    is_tracing_ = has_reference.get() || is_tracing_;
  });
}

// Every valid input has passed, but the audits saw only some of them.
void SearchPlan::start_sanitizing_all() {
  stage_ = Stage::all_tried;
  mix_.retire_all();
  if (options_.sanitize == Sanitize::automatic && !problem_.judging.interactor &&
      solution_.open(Isolation::fast, {}, Build::sanitized))
    mix_.add("tiny", kTinyShare, make_strategy<TinyInputs>(model_, options_, Check::sanitize));
}

// The time that the first format took does not count, or the small cases would lose their turn.
bool SearchPlan::has_used(double share_of_budget) const {
  return options_.seconds &&
         state_.seconds() - began_at_ > share_of_budget * (*options_.seconds - began_at_);
}

bool SearchPlan::has_passed(std::uint64_t cases, double share_of_budget) const {
  if (options_.must_repeat())
    return observed_ >= std::min(cases, options_.shard.share_of(*options_.cases) / 4 + 1);
  const double delay = observed_ < kCasesOfSlowPrograms ? 14
                       : observed_ < kCasesOfASlowStart ? 4
                                                        : 1;
  const bool is_late = has_used(std::min(delay * share_of_budget, kLatestStart));
  return observed_ > 0 &&
         (is_late || (observed_ >= cases && (cases == kFirstCases || !options_.seconds)));
}

bool SearchPlan::has_quota() const {
  return options_.seconds && !options_.must_repeat() && !options_.is_random_only;
}

// Workers call this.
void SearchPlan::prepare(Candidate& candidate, const InputModel* model, bool skips_repeats) {
  using enum Candidate::State;
  if (candidate.is_ready() && skips_repeats && seen_.contains(candidate.key()))
    candidate.state = repeated;
  if (!candidate.is_ready() || model == nullptr) return;
  if (!candidate.ranges) candidate.ranges = model->measure(candidate.input);
  if (!candidate.ranges || !candidate.has_chosen_size) return;
  if (!limits_.allows(*candidate.ranges)) {
    if (!candidate.is_large || !model->knows_limits()) {
      candidate.state = too_large;
      return;
    }
    if (candidate.check == Check::compare) candidate.check = Check::run_only;
  }
  if (!candidate.runs_even_if_slow && has_quota()) reserve_time(candidate);
}

void SearchPlan::reserve_time(Candidate& candidate) {
  const std::optional<double> reserved = quota_.reserve(*candidate.ranges);
  candidate.reserved_seconds = reserved.value_or(0);
  if (!reserved) candidate.state = Candidate::State::over_quota;
}

std::optional<Proposal> SearchPlan::propose(std::uint64_t position) {
  const std::uint64_t room =
      options_.cases ? options_.shard.share_of(*options_.cases) - counted_ : UINT64_MAX;
  const bool is_late = !options_.must_repeat() && has_used(time_policy::kRepeatingShare);
  const bool skips_repeats = !options_.is_random_only && (position >= kFirstCases || is_late);
  if (room == 0) return std::nullopt;
  if (skips_repeats && stage_ != Stage::all_tried && tiny_ && model_->is_exact &&
      tiny_->has_tried_all())
    start_sanitizing_all();
  // A layout that is learned from a few examples is often wrong.
  const bool can_learn =
      model_ || examples_.size() >= kFewestExamples || example_bytes_ >= kExampleBytes;
  if (stage_ == Stage::first_cases && can_learn &&
      has_passed(kFirstCases, time_policy::kFirstCasesShare))
    start_learning();
  if (stage_ == Stage::learning && has_passed(kCasesBeforeEverything, time_policy::kUntracedShare))
    start_everything();

  if (is_next_model_due()) start_next_model();
  const Turn turn = turn_at(position, room);
  std::optional<Proposal> proposal = mix_.propose(turn);
  while (!proposal && has_next_model()) {
    start_next_model();
    proposal = mix_.propose(turn);
  }
  // The small inputs have run out.
  if (!proposal && !turn.allows_large) proposal = mix_.propose({position, room});
  if (!proposal) return std::nullopt;
  counted_ += proposal->count;
  const bool is_sampled = is_tracing_ && proposal->owner != mutations_;
  const std::uint64_t one_in =
      is_sampled && guesses_beside_a_generator() ? kRoundsPerTraceWhenGuessing : kRoundsPerTrace;
  proposal->is_traced =
      proposal->is_traced && is_tracing_ && (!is_sampled || scramble(++rounds_) % one_in == 0);
  proposal->skips_repeats = skips_repeats;
  proposal->make = [this, model = model_, skips_repeats, make = std::move(proposal->make)](
                       ValidInputs& inputs, std::size_t begin, std::size_t end) {
    std::vector<Candidate> made = make(inputs, begin, end);
    // The table is larger than the processor's cache, so its slots are fetched in one go.
    for (Candidate& candidate : made) {
      candidate.hash = hash_of(candidate.input);
      seen_.prefetch(candidate.key());
    }
    for (Candidate& candidate : made) prepare(candidate, model.get(), skips_repeats);
    return made;
  };
  return proposal;
}

void SearchPlan::observe(Rounds::Round& round) {
  const bool mutates = options_.uses(Feature::mutation) || options_.uses(Feature::large);
  for (auto& [begin, results] : round.results) {
    for (Observation& observation : results) {
      Candidate& candidate = observation.candidate;
      if (candidate.state == Candidate::State::over_quota) continue;
      ++observed_;
      if (has_quota() && candidate.ranges && candidate.is_ready()) {
        quota_.settle(*candidate.ranges, candidate.reserved_seconds,
                      observation.result.judgement.seconds + observation.result.reference_seconds);
      }
      // A worker may have run it before its twin was observed. Only this order decides.
      const bool is_new =
          !observation.was_judged() || options_.is_random_only || seen_.add(candidate.key());
      if (!is_new && round.proposal.skips_repeats &&
          !is_failure(observation.result.judgement.verdict)) {
        candidate.state = Candidate::State::repeated;
      }
      // --cases counts the sources' own cases, and those others that were judged.
      if (candidate.is_from_model && !observation.was_judged()) --counted_;
      if (!observation.was_judged()) continue;
      has_judged_ = true;
      if (mutates) corpus_.add(observation);
      if (!model_ && examples_.size() < kExamples && example_bytes_ < kExampleBytes) {
        example_bytes_ += examples_.emplace_back(candidate.input).size();
      }
    }
  }
  mix_.observe(round);
}

}  // namespace refute
