// How many different values or records a loop can have, as far as that is known before it starts.
#pragma once

#include "gen/format/model.h"

namespace refute::format {

// `loop` is the position of the loop. The count is below 1 if the range is empty.
std::optional<Expression> count_choices(const Variable& variable, VariableId loop);

// A count for each `distinct` on the loop's records, or on some of their values.
std::vector<Expression> count_distinct_records(const Model& model, const Step& loop);

}  // namespace refute::format
