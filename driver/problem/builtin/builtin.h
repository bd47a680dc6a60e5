// The problems that refute knows by name.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "driver/core/problem.h"
#include "gen/random.h"

namespace refute {

struct BuiltIn {
  std::string_view name;
  std::string_view number;  // on the Baekjoon Online Judge

  std::optional<InputError> (*check)(std::string_view input);
  std::string (*generate)(Random& random, Size size);
  std::optional<Outline> (*outline)(std::string_view input);

  // These take only an input that `check` accepts.
  std::string (*solve)(std::string_view input);
  std::string (*solve_naive)(std::string_view input);
  std::string (*trace)(std::string_view input);  // every step as plain text, without the answer
  Picture (*draw)(std::string_view input);       // a frame for every step
};

std::span<const BuiltIn> built_ins();

// Null if there is none.
const BuiltIn* find_built_in(std::string_view name_or_number);

Problem make_problem(const BuiltIn& built_in);

}  // namespace refute
