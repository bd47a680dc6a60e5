#pragma once

#include "driver/problem/description.h"
#include "driver/run/toolbox.h"

namespace refute {

// Compiles, in parallel, the programs that the description needs, and makes the Problem of them.
// The files that it uses and those that it cannot go into `result`. Throws Error.
Problem assemble_problem(const Description& description, Toolbox& toolbox, Result& result);

}  // namespace refute
