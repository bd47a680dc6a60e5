#include "driver/search/slow_inputs.h"

#include <array>
#include <bit>

#include "driver/core/files.h"
#include "driver/core/hash.h"
#include "gen/mutate/reshape.h"

namespace refute {
namespace {

// The smaller sizes are for the plot. After these, the problem's limits decide the size.
constexpr std::array<std::uint64_t, 9> kCaps = {100,    300,     1'000,   3'000,    10'000,
                                                30'000, 100'000, 300'000, 1'000'000};
// A new shape gains more than a change to an old one, until the usual shapes have been seen.
constexpr std::uint64_t kShapesBeforeReshaping = 30;

}  // namespace

std::optional<Proposal> SlowInputs::propose(Turn /*turn*/) {
  const bool can_reshape = result_.slowest && problem_.inputs.can_validate();
  const bool has_samples = samples_tried_ < problem_.samples.size();
  if (!has_samples && !can_reshape && problem_.inputs.sources.empty()) return std::nullopt;
  return Proposal{1, [this](ValidInputs& inputs, std::size_t, std::size_t) {
                    std::vector<Candidate> made(1);
                    Candidate& next = made.front() = next_input(inputs);
                    next.check = Check::measure;
                    if (next.is_ready() && !seen_.insert(hash_of(next.input)).second) {
                      next.state = Candidate::State::repeated;
                    }
                    return made;
                  }};
}

Candidate SlowInputs::next_input(ValidInputs& inputs) {
  if (samples_tried_ == problem_.samples.size()) {
    return should_reshape() ? reshape_slowest(inputs.validation()) : generate(inputs);
  }
  const std::string& path = problem_.samples[samples_tried_++].input_path;
  Candidate sample{.input = read_file(path),
                   .origin = path,
                   .valid_by = problem_.inputs.validity(ValidBy::given)};
  if (inputs.validation().normalize_file(sample.input)) sample.state = Candidate::State::rejected;
  return sample;
}

// Without rules or a validator, a changed input could not be called valid.
bool SlowInputs::should_reshape() {
  if (!result_.slowest || !problem_.inputs.can_validate()) return false;
  const std::size_t sources = problem_.inputs.sources.size();
  const bool is_late = options_.seconds && 2 * clock_.seconds() > *options_.seconds;
  const bool has_seen_enough =
      generated_ >= (is_late ? kCaps.size() : kShapesBeforeReshaping) * sources;
  return sources == 0 || (has_seen_enough && random_.chance(0.4));
}

Candidate SlowInputs::generate(ValidInputs& inputs) {
  const std::size_t step = generated_ / problem_.inputs.sources.size();
  const std::uint64_t top = step % 4 == 3 ? kLargestCap : kCaps.back();
  const CaseId id{options_.seed, ++generated_, {step < kCaps.size() ? kCaps.at(step) : top, true}};
  Candidate made = std::move(inputs.make({&id, 1}).front());
  if (!made.is_ready()) ++result_.run.skipped;
  return made;
}

Candidate SlowInputs::reshape_slowest(Validation& validation) {
  const MeasuredInput& slowest = *result_.slowest;
  if (!outline_) {
    for (const Outliner& outliner :
         problem_.inputs.structure({&slowest.input, 1}, stop_).outliners) {
      if (!outline_) outline_ = outliner(slowest.input);
    }
  }
  Candidate changed{.origin = slowest.origin, .valid_by = slowest.valid_by};
  if (outline_) changed.input = reshape(*outline_, random_);
  if (!outline_ || validation.check_one(changed.input)) changed.state = Candidate::State::rejected;
  return changed;
}

void SlowInputs::observe(const Observation& observation) {
  const Candidate& candidate = observation.candidate;
  const Judgement& judgement = observation.result.judgement;
  if (!candidate.is_ready()) return;
  result_.run.distinct = ++result_.run.cases;
  const Measurement run = {candidate.input.size(), judgement.seconds, judgement.kilobytes};
  Measurement& point = curve_[std::bit_width(run.bytes)];
  point = {std::max(point.bytes, run.bytes), std::max(point.seconds, run.seconds),
           std::max(point.kilobytes, run.kilobytes)};

  const MeasuredInput measured{candidate.input, run, std::string(candidate.origin),
                               candidate.valid_by, judgement.reason};
  result_.is_tle = judgement.verdict == Verdict::time_limit;
  const bool crashed = is_failure(judgement.verdict) && !result_.is_tle;
  if (crashed && (!result_.crash || run.bytes < result_.crash->input.size()))
    result_.crash = measured;
  if (result_.is_tle || !result_.slowest || run.seconds > result_.slowest->measurement.seconds) {
    result_.slowest = measured;
    outline_.reset();
  }
}

bool SlowInputs::has_reached_largest_size() const {
  return generated_ >= kCaps.size() * problem_.inputs.sources.size();
}

SlowResult SlowInputs::result() const {
  SlowResult result = result_;
  for (const auto& [bits, point] : curve_) result.curve.push_back(point);
  return result;
}

}  // namespace refute
