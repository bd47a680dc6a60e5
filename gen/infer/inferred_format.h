// The layout, statistics and format that fit a set of examples.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/infer/format_writer.h"

namespace refute::inference {

// It points into the examples. Every example was checked against the draft.
struct InferredFormat {
  std::shared_ptr<const std::vector<SplitText>> texts;
  std::unique_ptr<ExampleStats> stats;
  Draft draft;
};

// Whether the draft is a format, and allows every example.
bool fits_all(const Draft& draft, std::span<const std::string> examples);

// At most `count` formats with different layouts, the simplest first.
std::vector<InferredFormat> learn_several(std::span<const std::string> examples, Fit fit,
                                          std::size_t count, Tags tags = Tags::guessed);
std::optional<InferredFormat> learn(std::span<const std::string> examples, Fit fit);

}  // namespace refute::inference
