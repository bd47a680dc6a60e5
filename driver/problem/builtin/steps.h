// Every step that a naive twin takes, as text and as a picture. The input must be valid.
#pragma once

#include <string>
#include <string_view>

#include "driver/core/picture.h"

namespace refute {

std::string trace_heater(std::string_view input);
Picture draw_heater(std::string_view input);

std::string trace_cheese(std::string_view input);
Picture draw_cheese(std::string_view input);

}  // namespace refute
