// Learns what inputs look like from examples of them.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gen/outline.h"

namespace refute {

// The text of a format that every example satisfies, with the rules that held in all of them.
std::optional<std::string> infer_format(std::span<const std::string> examples);

struct Learned {
  // The best outliner is first, and outline_loosely is last. They accept any input with the learned
  // layout, whatever its sizes and values, because a validator may decide what is valid.
  std::vector<Outliner> outliners;
  // Whether an input keeps what held in all the examples, though it may be smaller than they are.
  // Empty if no format fits even the first example.
  std::function<bool(std::string_view input)> is_plausible;
};

// The first example matters most: the others are ignored if no layout fits them all.
Learned learn_structure(std::span<const std::string> examples);

// Fits any text: lines and tokens, with a number taken for a count where it matches one.
Outline outline_loosely(std::string_view input);

}  // namespace refute
