#include "driver/search/next_step.h"

#include <fmt/format.h>

namespace refute {

std::string next_step(const InputStats& stats, const SearchConditions& conditions) {
  if (!conditions.can_judge)
    return "To check the answers too, write a simple solution and name it with --brute.";
  if (stats.is_exhaustive)
    return "If the judge still says wrong, compare the format and the reference with the "
           "statement.";
  if (conditions.has_used_up_learned_format)
    return "The format that refute worked out allows no other input. If the statement allows more, "
           "write a format or a generator.";
  if (conditions.has_lowered_limits)
    return "Search without --max too, or for longer with --budget.";
  if (conditions.is_reference_in_the_way)
    return "With a faster or sturdier reference, refute could compare larger inputs.";
  if (!conditions.knows_limits) {
    // One token may be a long word, so its count says nothing about the size.
    const std::string sizes =
        stats.most_tokens > 1 ? fmt::format("No input had more than {} tokens. ", stats.most_tokens)
                              : "";
    return sizes +
           "With a --format or a --validator, refute also tries the smallest inputs and the "
           "limits. `refute infer` writes a first version of a format.";
  }
  for (const ObservedRange& range : stats.ranges) {
    if (!range.highest || range.most > *range.highest / 4 || *range.highest <= 0) continue;
    return fmt::format(
        "{} never went above {}, and its limit is {}. Search for longer with --budget, or try "
        "`refute slow`.",
        range.name, range.most, *range.highest);
  }
  for (const ObservedRange& range : stats.ranges) {
    const bool may_be_smaller =
        range.lowest >= 0 && range.lowest <= 3 && range.least > range.lowest;
    if (!may_be_smaller || range.most > 1000) continue;
    return fmt::format(
        "{} never went below {}, but it may be {}. Generate the smallest inputs too.", range.name,
        range.least, *range.lowest);
  }
  return "Search for longer with --budget, or look for a slow input with `refute slow`.";
}

}  // namespace refute
