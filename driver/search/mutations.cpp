#include "driver/search/mutations.h"

namespace refute {
namespace {

constexpr std::size_t kChildren = 8;  // of each parent, so that it is outlined once for all of them
constexpr int kTriesForAValidChild = 6;

}  // namespace

std::vector<Candidate> Mutations::make(const CorpusEntry& parent, const CorpusEntry& donor,
                                       std::uint64_t first, std::size_t count) const {
  const Outline outline = model_->outline(parent.input).value_or(Outline());
  const std::optional<Outline> donor_outline = model_->outline(donor.input);
  MutationContext context(outline, model_->dictionary);
  context.operands = parent.operands;
  context.donor = donor_outline ? &*donor_outline : nullptr;
  std::vector<Candidate> children(count);
  for (std::uint64_t number = first; Candidate & child : children) {
    Random random = random_for(options_, "mutation", number++);
    for (int tries = 0; tries == 0 || (!child.is_ready() && tries < kTriesForAValidChild);
         ++tries) {
      std::string input = mutate(context, model_->outline, random);
      child =
          model_->candidate(input == parent.input ? std::nullopt : std::optional(std::move(input)),
                            {options_.seed, number});
    }
  }
  return children;
}

Proposal Mutations::propose_rare_inputs(std::size_t most) {
  const std::size_t first = proposed_;
  proposed_ = std::min(first + most, model_->rare_inputs.size());
  return {proposed_ - first,
          [this, first](ValidInputs& inputs, std::size_t begin, std::size_t end) {
            std::vector<Candidate> made;
            for (std::size_t i = first + begin; i < first + end; ++i)
              made.push_back(model_->candidate(model_->rare_inputs[i], {options_.seed, i + 1}));
            inputs.check(made);
            return made;
          }};
}

std::optional<Proposal> Mutations::propose(Turn turn) {
  if (proposed_ < model_->rare_inputs.size()) return propose_rare_inputs(turn.most);
  if (corpus_.empty() || has_guess_) return std::nullopt;
  Random random = random_for(options_, "parents", proposed_);
  // Each parent's donor is the next one.
  const std::vector<SharedEntry> parents =
      corpus_.pick((turn.most + kChildren - 1) / kChildren + 1, random);
  const std::uint64_t first = std::exchange(proposed_, proposed_ + turn.most);
  return Proposal{
      turn.most, [this, parents, first](ValidInputs& inputs, std::size_t begin, std::size_t end) {
        std::vector<Candidate> made;
        for (std::size_t i = begin; i < end; i = begin + made.size()) {
          const std::size_t count = std::min(end - i, kChildren - i % kChildren);
          std::ranges::move(
              make(*parents[i / kChildren], *parents[i / kChildren + 1], first + i, count),
              std::back_inserter(made));
        }
        inputs.check(made);
        return made;
      }};
}

// One guess is enough. The other strategies may still find a failure that is known to be valid.
void Mutations::observe(const Observation& observation) {
  has_guess_ =
      has_guess_ || (model_->makes_guesses() && is_failure(observation.result.judgement.verdict));
}

}  // namespace refute
