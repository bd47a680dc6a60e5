#include "driver/search/tiny_inputs.h"

namespace refute {

std::optional<Proposal> TinyInputs::propose(Turn turn) {
  std::vector<std::string> listed;
  while (listed.size() < turn.most) {
    std::optional<std::string> input = lister_.next();
    if (!input) break;
    if (listed_++ % options_.shard.count + 1 == options_.shard.index)
      listed.push_back(std::move(*input));
  }
  if (listed.empty()) return std::nullopt;
  const std::size_t count = listed.size();
  const CaseId first = {options_.seed, std::exchange(proposed_, proposed_ + count) + 1};
  return Proposal{count, [model = model_, check = check_, listed = std::move(listed), first](
                             ValidInputs& inputs, std::size_t begin, std::size_t end) {
                    std::vector<Candidate> made;
                    for (std::size_t i = begin; i < end; ++i)
                      made.push_back(model->candidate(listed[i], {first.seed, first.number + i}));
                    for (Candidate& candidate : made) {
                      candidate.check = check;
                      candidate.runs_even_if_slow = true;
                    }
                    inputs.check(made);
                    return made;
                  }};
}

void TinyInputs::observe(const Observation& observation) {
  const Candidate& candidate = observation.candidate;
  const bool is_left_out = candidate.state == Candidate::State::too_large ||
                           observation.result.judgement.verdict == Verdict::skipped;
  if (!is_left_out && candidate.id.number == complete_ + 1) ++complete_;
}

std::string TinyInputs::covered() const {
  return model_->is_exact && options_.shard.count == 1 ? lister_.covered_by(complete_) : "";
}

}  // namespace refute
