// People paste limits from statements. Their signs are understood, or the message shows ours.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace refute::format {

inline constexpr std::string_view kOtherRulesAdvice =
    ". If a format cannot express this rule, check it with a program given as --validator, or let "
    "the reference exit with code 77 on inputs that break it";

// Writes the signs of Unicode and TeX, such as `\le`, in our way. Every byte keeps its column.
std::string with_plain_signs(std::string_view text);

// What to write for a word of statements, such as `even`, that is no property here.
std::optional<std::string_view> advice_for_property(std::string_view word);

// What to add to the message about a line that cannot be read from `rest` on. It may be empty.
std::string advice_for(std::string_view before, std::string_view rest);

}  // namespace refute::format
