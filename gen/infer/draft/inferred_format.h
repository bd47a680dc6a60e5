// The layout, statistics and format that fit a set of examples.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gen/infer/draft/format_writer.h"

namespace refute::inference {

// A layout that costs this much more than the simplest is no serious rival.
constexpr double kCostMargin = 4;

// It points into the examples. Every example was checked against the draft.
struct InferredFormat {
  std::shared_ptr<const std::vector<SplitText>> texts;
  std::unique_ptr<ExampleStats> stats;
  Draft draft;
  double cost = 0;  // of its layout
};

struct SplitExamples {
  explicit SplitExamples(std::span<const std::string> all);

  std::span<const std::string> examples;
  std::shared_ptr<std::vector<SplitText>> texts = std::make_shared<std::vector<SplitText>>();
  std::vector<Lines> lines;
};

// Whether the draft is a format, and allows every example.
bool fits_all(const Draft& draft, std::span<const std::string> examples);

// Formats do not allow every rule in every place, and one such rule must not cost the layout.
// False if the draft does not fit even without its rules.
bool drop_unusable_rules(Draft& draft, std::span<const std::string> examples);

// Nothing if the layout does not fit.
std::optional<InferredFormat> learn_with(const Layout& layout, const SplitExamples& split, Fit fit);

// At most `count` formats with different layouts, the simplest first.
std::vector<InferredFormat> learn_several(std::span<const std::string> examples, Fit fit,
                                          std::size_t count,
                                          Structure structure = Structure::guessed);
std::optional<InferredFormat> learn(std::span<const std::string> examples, Fit fit);

}  // namespace refute::inference
