#pragma once

#include "driver/search/board.h"

namespace refute {

// Takes batches of cases from the board and judges them, until the board wants no more.
void work(Board& board);

}  // namespace refute
