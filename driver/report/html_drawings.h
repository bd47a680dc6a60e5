// The figures of the HTML report.
#pragma once

#include <string>

#include "driver/core/result.h"

namespace refute {

// The controls and the frames. page/report.js animates them.
std::string player_html(const Picture& picture);

// Empty if the outline shows no grid or graph.
std::string shapes_html(const Outline& outline);

}  // namespace refute
