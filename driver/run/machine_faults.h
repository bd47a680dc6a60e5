// Failures that come from this machine, and would not happen on a judge.
#pragma once

#include <optional>
#include <string>

#include "driver/core/error.h"
#include "driver/core/runner.h"

namespace refute {

// Throws Error if the shell's limits leave no room to run any program.
void expect_room_to_run();

// Throws Error if a run failed over a missing module, a runtime that cannot start or a `ulimit`.
void expect_no_machine_fault(const std::string& program, Culprit role, const Outcome& outcome,
                             const Limits& limits);

// Why no sanitizer can start here, if that is known beforehand.
std::optional<std::string> why_sanitizers_cannot_start();

// The sanitizer's own words, if this run ended before the program began.
std::optional<std::string> why_sanitizer_did_not_start(const Outcome& outcome);

}  // namespace refute
