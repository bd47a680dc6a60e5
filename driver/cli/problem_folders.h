// `refute DIR`: every problem folder in and under a folder.
#pragma once

#include "driver/cli/command_context.h"

namespace refute {

// Whether the only operand is a folder.
bool names_folder(const Arguments& arguments);

// Each sol.* in and under that folder. Throws a usage Error if there is none.
std::vector<std::string> solutions_under(const Arguments& arguments);

// The same command line for one of those solutions, with the refute.conf beside it. Throws Error.
Arguments arguments_for(const Arguments& arguments, const std::string& solution);

// Performs the command for each of them.
Result for_problem_folders(CommandContext& command);

}  // namespace refute
