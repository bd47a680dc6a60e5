// Finds the formulas of earlier numbers that limit a number, such as `k <= r-l+1`.
#pragma once

#include <span>

#include "gen/infer/columns/term.h"
#include "gen/infer/rules/clauses.h"

namespace refute::inference {

// The bounds that always held, that were often met exactly, and that say more than the column's
// range, its `limit` and the plain orders between it and the `earlier` terms. `limit` may be null.
// A usual bound, such as one of `usual_limits`, need not be met exactly, if values often came near
// it, and if values from other rows would often pass it.
Clauses tight_bounds(const Column& column, const Term* limit, std::span<const Term> earlier,
                     std::span<const Term> usual_limits);

}  // namespace refute::inference
