#pragma once

#include "driver/report/facts.h"
#include "driver/report/layout.h"
#include "driver/report/style.h"

namespace refute {

// Labels in a column, and the texts beside them.
Block facts_block(const std::vector<Fact>& facts, const Style& style);

}  // namespace refute
