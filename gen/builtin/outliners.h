// The structure of the built-in problems' inputs. An input that is not valid has none.
#pragma once

#include "gen/outline.h"

namespace refute {

std::optional<Outline> outline_heater(std::string_view input);
std::optional<Outline> outline_cheese(std::string_view input);

}  // namespace refute
