#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "driver/core/comparison.h"

namespace refute {

// Nothing if the outputs match.
std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison,
                                           bool is_answer_file = false);

// Where `part`, a view into `text`, lies.
Span span_of(std::string_view part, std::string_view text);

// The output without blanks at the ends of its lines or at its end, and so with no final newline.
std::string without_trailing_blanks(std::string_view output);

}  // namespace refute
