// How small and how large each field of an input is.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gen/outline.h"

namespace refute {

// The values that one field took, beside its limits. A word's length is the field "|NAME|".
struct ObservedRange {
  std::string name;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::optional<std::int64_t> lowest;
  std::optional<std::int64_t> highest;
  bool is_size = false;  // It counts something, or it is a length.
};

using FieldRanges = std::vector<ObservedRange>;

// The largest value that each of these fields may have.
using UpperLimits = std::map<std::string, std::int64_t, std::less<>>;

inline std::string length_name(const std::string& word) { return "|" + word + "|"; }

// Makes the field's range hold this one too. Returns whether it grew.
bool widen(FieldRanges& ranges, const ObservedRange& other);

// Of the integers and the words that have a name.
FieldRanges measure(const Outline& outline);

}  // namespace refute
