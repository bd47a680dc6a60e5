#include "driver/search/large_inputs.h"

#include <cmath>

#include "driver/core/time_policy.h"
#include "gen/mutate/hash_attacks.h"
#include "gen/mutate/special_values.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::array<std::size_t, 5> kLargestRounds = {64, 4, 4, 1, 1};  // by scale
constexpr std::uint64_t kSmallCap = 48;
// From this size on, a quadratic reference is clearly slower than the solution.
constexpr std::uint64_t kTellingCap = 1000;
constexpr std::uint64_t kLimitsCap = 1'000'000;
// An Outline takes about 150 bytes for each token, so these are not made of the largest inputs.
constexpr std::uint64_t kOutlinedCap = 200'000;
constexpr std::size_t kLargestOutlined = 450'000;
constexpr std::size_t kMostOpenBytes = 16 << 20;
constexpr std::size_t kUnknownBytes = kMostOpenBytes / 2;
constexpr std::size_t kMostPromoted = 4;
// A shape is suspected of quadratic time if it is this many times slower than the usual one.
constexpr double kSuspiciousSlowdown = 4;

Bias bias_of(std::uint64_t shape, Random& random) {
  const ValueStyle uniform;
  if (shape < LargeInputs::kPlainShapes) {
    return {.styles = {std::array{uniform, kHighestValues, kLowestValues}.at(shape)},
            .shares_sums = true,
            .has_largest_tests = true};
  }
  if (shape < LargeInputs::kMostFixedShapes) {
    return {.styles = {uniform},
            .usual_line = shape - LargeInputs::kPlainShapes,
            .has_largest_tests = true};
  }
  Bias bias{.styles = {uniform, kHighestValues}, .shares_sums = shape % 3 > 0};
  if (random.chance(0.5)) bias.styles.push_back(kLowestValues);
  for (int more = random.between(0, 3); more > 0; --more)
    bias.styles.push_back(draw_style(random, true));
  if (shape % 4 == 0) bias.usual_line = shape / 4;
  return bias;
}

double largest_number_in(std::string_view answer) {
  double largest = 0;
  for (int i = 0; i < 100; ++i)
    largest = std::max(largest, std::abs(parse_number<double>(take_word(answer)).value_or(0)));
  return largest;
}

}  // namespace

// This is a matter of time, so a run that repeats does not ask.
bool LargeInputs::may_reference_keep_up() const {
  return !options_.must_repeat() && reference_credit_ > 0 &&
         reference_seconds_ < time_policy::kReferenceSlowdown * solution_seconds_;
}

std::uint64_t LargeInputs::fixed_shapes() const {
  const std::size_t kinds = model_->format ? model_->format->most_kinds_of_line() : 0;
  return std::min(kPlainShapes + kinds, kMostFixedShapes);
}

LargeInputs::Recipe LargeInputs::next_recipe() {
  const std::uint64_t number = proposed_++;
  Random random = random_for(options_, "large",
                             kLargestRounds.size() * number + static_cast<std::uint64_t>(scale_));
  Recipe recipe{.id = {std::max(random.next(), kMostFixedShapes), number + 1, {kSmallCap, true}}};
  if (scale_ == Scale::small) return recipe;
  if (scale_ == Scale::timed) {
    recipe.id.size.cap = slow_shape_ ? kLimitsCap : random.between<std::uint64_t>(2000, 3000);
    recipe.id.seed = std::exchange(slow_shape_, std::nullopt).value_or(recipe.id.seed);
    return recipe;
  }

  const bool is_at_limits = scale_ >= Scale::limits;
  std::uint64_t& cap = recipe.id.size.cap;
  cap = is_at_limits ? (number % 8 == 7 ? kLargestCap : kLimitsCap)
                     : static_cast<std::uint64_t>(100 * std::pow(50, random.fraction()));
  cap = std::min(cap, largest_cap_);
  recipe.tries_reference = scale_ == Scale::limits && may_reference_keep_up();
  const std::uint64_t step = number % 16;
  // The sanitizers have time for only a few inputs, so they take promising ones from the start.
  const bool is_for_sanitizers = scale_ == Scale::sanitized_limits;
  const bool takes_promoted =
      !promoted_.empty() &&
      ((is_for_sanitizers && number % 2 == 1) ||
       (!is_for_sanitizers && number % 2 == 0 && (!is_at_limits || number >= fixed_shapes())));
  if (!takes_promoted && is_at_limits && fixed_shapes_used_ < fixed_shapes() &&
      options_.shard.index == 1) {
    recipe.id.seed = fixed_shapes_used_++;
  } else if (takes_promoted) {
    // Sizes vary below the limits, so a good shape is worth more than one try there.
    recipe.id.seed = is_at_limits || random.chance(0.5) ? promoted_.back() : random.pick(promoted_);
    if (is_at_limits) promoted_.pop_back();
    if (!is_at_limits) cap = random.between<std::uint64_t>(1000, 3000);
  } else if (step == 3 || step == 11) {
    const bool is_hash_table = is_at_limits && step == 3;
    recipe.kind = is_hash_table ? Kind::one_bucket : Kind::thue_morse;
    cap = is_at_limits ? kOutlinedCap : 1024U << random.below(3);
  } else if (step % 4 == 1 && !corpus_.empty()) {
    recipe.kind = Kind::enlarged;
    recipe.parent = corpus_.pick(1, random).front();
  }
  return recipe;
}

Candidate LargeInputs::make(const Recipe& recipe, ValidInputs& inputs) const {
  Random random(recipe.id.seed);
  std::optional<std::string> input;
  if (recipe.kind == Kind::enlarged) {
    const Outline outline = model_->outline(recipe.parent->input).value_or(Outline());
    MutationContext context(outline, model_->dictionary);
    context.most_tokens = std::min<std::size_t>(2 * recipe.id.size.cap, kLargestOutlined);
    input = enlarge(context, random);
  } else if (model_->format) {
    const Bias bias = bias_of(recipe.id.seed, random);
    input = model_->format->generate(random, recipe.id.size, bias).input;
  } else {
    input = inputs.make_one(recipe.id);
  }
  const bool attacks = recipe.kind == Kind::one_bucket || recipe.kind == Kind::thue_morse;
  if (attacks && input && count_tokens(*input) <= kLargestOutlined &&
      input->size() <= 12 * kLargestOutlined) {
    const bool has_long_words = input->size() > kLargestOutlined + 20 * count_tokens(*input);
    const Outline outline =
        has_long_words ? Outline() : model_->outline(*input).value_or(Outline());
    auto attack = recipe.kind == Kind::one_bucket ? with_one_bucket(outline, random)
                                                  : with_thue_morse(outline, random);
    if (attack) input = std::move(attack);
  }
  Candidate made = model_->candidate(std::move(input), recipe.id);
  made.is_large = scale_ != Scale::small;
  made.runs_even_if_slow = scale_ >= Scale::limits || recipe.id.size.cap >= kLimitsCap;
  // A problem with low limits has no input that is too large for the reference.
  constexpr std::size_t kLargestCompared = 20'000;
  if (scale_ == Scale::timed || (scale_ == Scale::limits && made.input.size() > kLargestCompared))
    made.check = Check::run_only;
  made.tries_reference = recipe.tries_reference && made.check == Check::run_only;
  if (scale_ == Scale::sanitized_limits) made.check = Check::sanitize;
  return made;
}

std::optional<Proposal> LargeInputs::propose(Turn turn) {
  if (scale_ != Scale::small && !turn.allows_large) return std::nullopt;
  // Where the limits are low, the smaller scales have reached them already.
  constexpr std::uint64_t kTriesWithoutGrowth = 40;
  if (scale_ != Scale::small && observed_ > kTriesWithoutGrowth && most_bytes_ < 1000)
    return std::nullopt;
  // An input stays in memory until it is observed.
  if (scale_ >= Scale::limits &&
      (proposed_ - observed_) * (observed_ == 0 ? kUnknownBytes : most_bytes_) >= kMostOpenBytes)
    return std::nullopt;
  std::vector<Recipe> recipes(
      std::min(turn.most, kLargestRounds.at(static_cast<std::size_t>(scale_))));
  for (Recipe& recipe : recipes) recipe = next_recipe();
  return Proposal{recipes.size(),
                  [this, recipes](ValidInputs& inputs, std::size_t begin, std::size_t end) {
                    std::vector<Candidate> made;
                    for (std::size_t i = begin; i < end; ++i)
                      made.push_back(make(recipes[i], inputs));
                    inputs.check(made);
                    return made;
                  },
                  false};
}

// The best score fades, so that shapes which are nearly as good get their turn too.
void LargeInputs::promote_if_best(double score, double& best, std::uint64_t shape) {
  best *= scale_ == Scale::small ? 0.999 : 0.98;
  if (score <= best) return;
  best = score;
  if (std::ranges::count(next_->promoted_, shape) == 0) next_->promoted_.push_back(shape);
  if (next_->promoted_.size() > kMostPromoted) next_->promoted_.pop_front();
}

void LargeInputs::observe_time(double time, std::uint64_t shape) {
  const bool is_suspicious =
      timed_ > 0 && time > kSuspiciousSlowdown * std::exp(sum_of_log_times_ / timed_);
  if (is_suspicious && time > record_time_) {
    slow_shape_ = shape;
    record_time_ = 2 * time;
  } else {
    promote_if_best(time, longest_time_, shape);
  }
  sum_of_log_times_ += std::log(time);
  ++timed_;
}

void LargeInputs::observe(const Observation& observation) {
  const auto& [candidate, result] = observation;
  ++observed_;
  most_bytes_ = std::max(most_bytes_, candidate.input.size());
  if (candidate.tries_reference && observation.was_judged())
    reference_credit_ += candidate.check == Check::compare ? 1 : -1;
  // The sanitizer build did not finish, so it gets smaller inputs from here on.
  if (candidate.check == Check::sanitize && observation.was_judged() &&
      result.sanitized_trace.empty() && !options_.must_repeat()) {
    largest_cap_ = std::max<std::uint64_t>(
        std::min<std::uint64_t>(largest_cap_, count_tokens(candidate.input)) / 3, kSmallCap);
  }
  if (next_ == nullptr || !observation.was_judged()) return;
  if (scale_ == Scale::medium && candidate.id.size.cap >= kTellingCap &&
      result.reference_seconds > 0) {
    next_->solution_seconds_ += result.judgement.seconds;
    next_->reference_seconds_ += result.reference_seconds;
  }
  const auto size = static_cast<double>(std::min(candidate.id.size.cap, kLimitsCap));
  promote_if_best(largest_number_in(result.judgement.actual) / size, largest_answer_,
                  candidate.id.seed);
  if (scale_ == Scale::timed && size < kLimitsCap)
    observe_time(std::max(result.judgement.seconds, 1e-5) / size, candidate.id.seed);
}

}  // namespace refute
