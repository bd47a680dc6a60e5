#pragma once

#include <deque>

#include "driver/search/corpus.h"
#include "driver/search/input_model.h"

namespace refute {

// Inputs in extreme shapes, at one of a few scales. A shape is a seed that gives the same kind of
// input at every size. Small inputs are cheap, so many shapes are tried there, and those that give
// the largest answers or take longest are tried again at the next scale.
class LargeInputs : public Strategy {
 public:
  enum class Scale {
    small,
    medium,
    timed,  // as large as medium, but without the reference, so that many more shapes are tried
    limits,
    sanitized_limits
  };

  // The first shapes are plain: random values, the largest values and the smallest. An array that
  // is too short and a sum that overflows need no more. The next ones each have mostly one kind of
  // query, for a stack or a queue that is too short.
  static constexpr std::uint64_t kPlainShapes = 3;
  static constexpr std::uint64_t kMostFixedShapes = kPlainShapes + 6;

  // `next` takes the best shapes of this scale; the last scale has none.
  LargeInputs(Scale scale, LargeInputs* next, SharedModel model, const SearchOptions& options,
              Corpus& corpus)
      : scale_(scale), next_(next), model_(std::move(model)), options_(options), corpus_(corpus) {}

  // How many of the fixed shapes apply to this problem.
  std::uint64_t fixed_shapes() const;

  std::optional<Proposal> propose(Turn turn) override;
  bool is_urgent() const override { return slow_shape_.has_value(); }
  void observe(const Observation& observation) override;

 private:
  enum class Kind { shape, enlarged, one_bucket, thue_morse };

  struct Recipe {
    Kind kind = Kind::shape;
    CaseId id;           // Its seed is the shape.
    SharedEntry parent;  // the input to enlarge
    bool tries_reference = false;
  };

  Recipe next_recipe();
  Candidate make(const Recipe& recipe, ValidInputs& inputs) const;
  bool may_reference_keep_up() const;
  void observe_time(double time, std::uint64_t shape);
  void promote_if_best(double score, double& best, std::uint64_t shape);

  const Scale scale_;
  LargeInputs* const next_;
  const SharedModel model_;
  const SearchOptions& options_;
  Corpus& corpus_;
  std::uint64_t proposed_ = 0;
  std::uint64_t fixed_shapes_used_ = 0;
  std::uint64_t largest_cap_ = kLargestCap;
  std::deque<std::uint64_t> promoted_;
  std::optional<std::uint64_t> slow_shape_;  // to try at the limits at once
  double record_time_ = 0;                   // for each element, like the next one
  double sum_of_log_times_ = 0;
  double timed_ = 0;
  double largest_answer_ = 0;
  double longest_time_ = 0;
  std::size_t most_bytes_ = 0;
  std::uint64_t observed_ = 0;
  // What the two programs took together on the larger inputs of the medium scale.
  double solution_seconds_ = 0;
  double reference_seconds_ = 0;
  int reference_credit_ = 1;  // Each answer at the limits earns it one more try.
};

}  // namespace refute
