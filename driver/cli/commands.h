// One function for each command. All throw Error.
#pragma once

#include "driver/cli/workbench.h"

namespace refute {

// These fill in the workbench's result, which is then reported.
void run_command(Workbench& bench);
void shrink_command(Workbench& bench);
void test_command(Workbench& bench);

// These print for themselves.
ExitCode gen_command(Workbench& bench);
ExitCode validate_command(Workbench& bench);
ExitCode solve_command(Workbench& bench);
ExitCode infer_command(Workbench& bench);
ExitCode slow_command(Workbench& bench);

// Throws a usage Error unless the problem can make inputs.
void expect_sources(const Problem& problem);

}  // namespace refute
