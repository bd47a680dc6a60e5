#pragma once

#include "driver/core/result.h"

namespace refute {

struct SearchConditions {
  bool can_judge = true;
  bool knows_limits = false;
  bool has_lowered_limits = false;
  bool has_used_up_learned_format = false;  // Each of its inputs was tried.
  bool is_reference_in_the_way = false;     // It was too slow, or crashed, on some inputs.
};

// The one thing that is most worth trying after a pass.
std::string next_step(const InputStats& stats, const SearchConditions& conditions);

}  // namespace refute
