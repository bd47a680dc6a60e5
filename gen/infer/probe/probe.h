// Finds a problem's true limits by asking a validator that only says yes or no.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

// No input has this line, so a validator that accepts it has not read that far.
constexpr std::string_view kNonsenseLine = "?\x01?\n";

// For each input, whether it is valid.
using AcceptsInputs = std::function<std::vector<bool>(std::span<const std::string> inputs)>;

struct ProbedFormat {
  std::string text;
  std::vector<std::string> unlimited_sizes;  // Any size was accepted, so the text has a modest one.
  std::vector<std::string> unlimited_values;  // in one direction or both
  std::vector<std::string> fixed_counts;      // They never changed, so the layout may be wrong.
  std::vector<std::string> rare_inputs;       // Valid, and of a kind that the format seldom makes.
  bool has_unknown_rule = false;  // It rejects generated inputs, so the limits may be too narrow.
};

// A format with the layout of these valid examples, and with ranges, alphabets and
// rules as wide as `accepts` allows. Nothing if no layout fits. The result depends only on the
// examples and the answers, and the number and bytes of the inputs asked about are limited.
std::optional<ProbedFormat> probe_format(std::span<const std::string> examples,
                                         const AcceptsInputs& accepts);

// The most digits that a number may have, if that is a limit beyond 64 bits. Nothing if the limit
// is lower, or if there seems to be none.
std::optional<std::int64_t> find_digit_limit(
    const std::function<bool(const std::string&)>& accepts);

}  // namespace refute
