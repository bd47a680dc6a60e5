// Small random changes to an input, made through its Outline so that most results are still valid.
#pragma once

#include <map>

#include "gen/mutate/changed_input.h"

namespace refute {

// Values that are known to matter to a problem.
struct Dictionary {
  ValueList numbers;               // constants from the programs' sources
  std::vector<std::string> words;  // strings and characters from them
  // For each field whose tokens are neither integers nor letters: some texts that it may have.
  std::map<std::uint32_t, std::vector<std::string>> texts;

  void learn_texts(const Outline& outline);
};

// Two numbers that a program compared when it ran the input.
using Operands = std::pair<std::int64_t, std::int64_t>;

// Everything that the changes to one input may use.
struct MutationContext {
  MutationContext(const Outline& input, const Dictionary& known)
      : outline(input), dictionary(known), fields(free_fields(input)) {}

  const Outline& outline;
  const Dictionary& dictionary;
  std::vector<std::vector<TokenId>> fields;
  std::span<const Operands> operands;
  const Outline* donor = nullptr;   // another input of the problem, to copy slices from
  std::optional<std::size_t> axis;  // Only its slices change. Without it, those of any axis do.
  std::size_t most_tokens = 4000;   // An input does not grow beyond this.
};

// One change to one or more values. The input must have a free field.
void mutate_values(ChangedInput& input, const MutationContext& context, Random& random);

// The input with slices deleted, copied, moved or added. Nothing if the chosen change does not fit.
std::optional<std::string> mutate_slices(const MutationContext& context, Random& random);

// The input with one axis repeated up to its limit, or to `most_tokens`. Nothing if it has no axis.
std::optional<std::string> enlarge(const MutationContext& context, Random& random);

// One or a few changes of either kind. The result still has to be validated.
std::string mutate(const MutationContext& context, const Outliner& outliner, Random& random);

}  // namespace refute
