#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace refute {

inline std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

// " Did you mean X?" for the nearest of the names, or "" if none is near.
inline std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) {
    return typed.size() >= 4 && name.starts_with(typed) ? 1 : edit_distance(typed, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > std::max<std::size_t>(2, typed.size() / 3)) {
    return {};
  }
  return " Did you mean " + *nearest + "?";
}

}  // namespace refute
