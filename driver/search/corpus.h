// The inputs that are worth mutating.
//
// A run shows features: how often each block ran, how close the two sides of each comparison came,
// and what kind of answer it gave. For each feature the corpus keeps one small input that shows it.
// The rarer a feature is, the more often its input is picked.
#pragma once

#include <array>
#include <memory>

#include "driver/search/strategy.h"
#include "gen/mutate/mutate.h"

namespace refute {

struct CorpusEntry {
  std::string input;
  std::vector<Operands> operands;
};

using SharedEntry = std::shared_ptr<const CorpusEntry>;

class Corpus {
 public:
  void add(const Observation& observation);

  bool empty() const { return features_.empty(); }
  std::vector<SharedEntry> pick(std::size_t count, Random& random);

 private:
  struct Feature {
    SharedEntry entry;
    std::uint32_t bytes = 0;  // of the smallest input that showed it
    std::uint32_t seen = 0;   // how many inputs showed it, and how often it was picked
  };

  void add_feature(std::uint64_t key, const Observation& observation, SharedEntry& entry);
  std::vector<std::uint64_t> rarest_blocks(const CaseResult& result);

  std::vector<std::uint32_t> block_runs_;     // in how many traces each block ran
  std::array<std::uint32_t, 2> traces_ = {};  // of the solution, and of the reference
  std::vector<std::uint16_t> places_;  // by a key's hash: a position in `features_` plus 1, or 0
  std::vector<Feature> features_;
  std::uint64_t added_ = 0;
  std::size_t bytes_of_large_entries_ = 0;
};

}  // namespace refute
