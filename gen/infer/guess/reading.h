// What the reference's reading says about the layout of an input.
#pragma once

#include <functional>
#include <string_view>

namespace refute {

enum class Reading {
  exact,  // It read all of the input, and no more.
  too_little,
  too_much,
  unknown,  // It failed first, or its way of reading cannot be watched.
};

using ReadsInput = std::function<Reading(std::string_view input)>;

}  // namespace refute
