// The ways to run a program. Code outside driver/run asks for a trait, never for a name.
#pragma once

#include <string_view>

namespace refute {

enum class EngineChoice { automatic, snapshot, fork, spawn };

struct Engine {
  std::string_view name;
  bool hides_crashes = false;  // A write past an array may land in harmless memory.
  bool keeps_state = false;    // An earlier run may change the result of a later one.
  double hang_seconds = 0.1;   // A tiny input that runs for this long probably hangs.
};

inline constexpr Engine kSnapshotEngine{"snapshot", true, false, 0.01};
inline constexpr Engine kWarmEngine{"warm", false, true};
inline constexpr Engine kForkEngine{"fork"};
inline constexpr Engine kSpawnEngine{"spawn"};
inline constexpr Engine kBuiltInEngine{"built-in"};

}  // namespace refute
