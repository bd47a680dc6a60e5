// Lines that close a list, such as `0 0` or `END`. One is given as its words with single spaces.
#pragma once

#include <optional>
#include <string>

#include "gen/infer/layout/lines.h"

namespace refute::inference {

// The last line, if it is the same in every example. In a few, it must also look like an end mark.
std::optional<std::string> find_last_sentinel(std::span<const Lines> examples);

// The first line that looks like an end mark.
std::optional<std::string> find_next_sentinel(Lines lines);

// The position of the first such line.
std::optional<std::int64_t> find_line(Lines lines, std::string_view sentinel);

}  // namespace refute::inference
