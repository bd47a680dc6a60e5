// Numbers as text: big integers, and reals with a fixed number of decimals.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gen/format/expression.h"

namespace refute::format {

constexpr std::size_t kMaxDecimals = 18;

// As judges write one: no plus sign, no leading zero and no "-0".
bool is_integer(std::string_view text);

// These take and give text for which is_integer holds.
std::strong_ordering compare_integers(std::string_view a, std::string_view b);
std::string negate_integer(std::string_view a);
std::string add_integers(std::string_view a, std::string_view b);
std::string multiply_integers(std::string_view a, std::string_view b);

// The number times 10^decimals, if it has no more decimals than that. A huge one stops at kHuge.
std::optional<Wide> parse_scaled(std::string_view text, std::size_t decimals = 0);
std::string print_scaled(std::int64_t scaled, std::size_t decimals = 0);
std::size_t count_decimals(std::string_view text);

}  // namespace refute::format
