// A few small samples obey many rules by chance. This judges which of them a statement would have.
#pragma once

#include <string>

#include "gen/infer/draft/draft.h"

namespace refute::inference {

enum class Doubt {
  none,    // Statements often promise it, and solutions rely on it.
  slight,  // Only the boldest format goes without it.
  strong,
};

// `rule` is one of the piece's rules.
Doubt doubt_about(Draft& draft, const Piece& piece, const std::string& rule);

}  // namespace refute::inference
