#pragma once

#include "driver/cli/arguments.h"
#include "driver/core/run_context.h"

namespace refute {

// Performs the command, and again whenever one of its files is saved, until `signals` stop it.
// The exit code is 1 if the last report showed a failure, and otherwise that of an interruption.
ExitCode watch(const Arguments& arguments, const RunContext& signals);

}  // namespace refute
