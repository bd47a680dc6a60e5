// Each command turns its arguments into a call of a use case. All may throw Error.
#pragma once

#include "driver/cli/command_context.h"
#include "driver/cli/operands.h"

namespace refute {

// In judging_commands.cpp. Their result is reported.
Result run_command(CommandContext& command);
Result shrink_command(CommandContext& command);
Result test_command(CommandContext& command);

// In printing_commands.cpp. They print for themselves.
ExitCode gen_command(CommandContext& command);
ExitCode validate_command(CommandContext& command);
ExitCode solve_command(CommandContext& command);
ExitCode infer_command(CommandContext& command);
ExitCode slow_command(CommandContext& command);

// In debug_command.cpp.
ExitCode debug_command(CommandContext& command);

}  // namespace refute
