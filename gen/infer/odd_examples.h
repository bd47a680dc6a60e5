// Real test files can be cut short, or belong to another problem.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace refute {

struct OddExample {
  std::size_t position = 0;
  std::size_t line = 0;  // the first that does not fit
};

// The examples that lack a structure which more than half of them share, or that a judge's site has
// cut short with "...". They are in ascending order. Leave them out before you infer a format.
std::vector<OddExample> find_odd_examples(std::span<const std::string> examples);

std::vector<std::string> without(std::span<const std::string> examples,
                                 std::span<const OddExample> odd);

}  // namespace refute
