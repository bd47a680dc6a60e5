#pragma once

#include "driver/core/picture.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

// One frame under its title, with rows and columns numbered from 1. A board that is wider than the
// terminal is cut into bands of columns, one below the other.
Block frame_block(const Picture& picture, const Frame& frame, const Style& style);

}  // namespace refute
