// Decides which pass runs next, and for how long.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "gen/shrink/indexed_outline.h"
#include "gen/shrink/trials.h"

namespace refute::shrinking {

// A failing input, with its outline from the first outliner that fits it.
struct OutlinedInput {
  OutlinedInput(std::string failing, std::span<const Outliner> candidates);

  // Takes another failing input, and outlines it.
  void replace(std::string failing);
  // Any deletion lowers this, even that of a character or of a vertex that no edge names.
  std::size_t parts() const { return indexed->slots.size() + indexed->slice_count; }

  std::string input;
  std::span<const Outliner> outliners;
  std::unique_ptr<const IndexedOutline> indexed;  // has no tokens if no outliner fits
  std::size_t fitted = 0;                         // which outliner fits
};

enum class Depth { slices, slices_and_values };

// Replaces `current` by smaller failing inputs. Stops when no pass finds one, or when each pass has
// spent about `budget` work without deleting a token.
void run_passes(OutlinedInput& current, Depth depth, Work budget, Trials& trials);

}  // namespace refute::shrinking
