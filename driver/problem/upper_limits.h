#pragma once

#include "gen/field_ranges.h"

namespace refute {

// The limits of --max under the names of the problem's fields, where a word's name stands for its
// length. Throws a usage Error for a field that does not exist, or a limit that nothing can meet.
UpperLimits checked_upper_limits(const UpperLimits& given, const FieldRanges& fields);

}  // namespace refute
