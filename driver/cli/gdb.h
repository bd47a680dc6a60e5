#pragma once

#include <string_view>

#include "driver/run/program_builder.h"

namespace refute {

// Builds a C or C++ program with sanitizers, and gives the terminal to gdb until the user quits.
// Throws Error.
void open_gdb(const ProgramRequest& request, BuildOptions options, std::string_view input);

}  // namespace refute
