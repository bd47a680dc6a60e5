// The schedule of the passes.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "gen/shrink/shape.h"
#include "gen/shrink/trials.h"

namespace refute::shrinking {

// A failing input, as the first outliner that fits it sees it.
struct Specimen {
  Specimen(std::string failing, std::span<const Outliner> candidates);

  // Becomes another failing input.
  void become(std::string failing);
  // Falls with any deletion, even of a character or of a vertex that no edge names.
  std::size_t bulk() const { return shape->slots.size() + shape->slice_count; }

  std::string input;
  std::span<const Outliner> outliners;
  std::unique_ptr<const Shape> shape;  // has no tokens if no outliner fits
  std::size_t fitted = 0;              // which of them did
};

enum class Depth { slices, slices_and_values };

// Takes smaller failing inputs until no pass finds one, or until each has had about `patience`
// work in which no token went.
void descend(Specimen& specimen, Depth depth, Work patience, Trials& trials);

}  // namespace refute::shrinking
