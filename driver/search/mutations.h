#pragma once

#include "driver/search/corpus.h"
#include "driver/search/input_model.h"

namespace refute {

// Changes to the inputs of the corpus, made through their Outline. The model's rare inputs run
// first, so that the corpus has them.
class Mutations : public Strategy {
 public:
  Mutations(SharedModel model, const SearchOptions& options, Corpus& corpus)
      : model_(std::move(model)), options_(options), corpus_(corpus) {}

  std::optional<Proposal> propose(Turn turn) override;
  void observe(const Observation& observation) override;

 private:
  Proposal propose_rare_inputs(std::size_t most);
  std::vector<Candidate> make(const CorpusEntry& parent, const CorpusEntry& donor,
                              std::uint64_t first, std::size_t count) const;

  const SharedModel model_;
  const SearchOptions& options_;
  Corpus& corpus_;
  std::uint64_t proposed_ = 0;
  bool has_guess_ = false;
};

}  // namespace refute
