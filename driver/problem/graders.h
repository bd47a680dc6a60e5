// Source files that are compiled together with a solution.
#pragma once

#include <string>
#include <vector>

#include "driver/compile/source_file.h"

namespace refute {

// Adds the graders in the program's language, unless it has a `main` of its own or includes them.
void add_graders(SourceFile& program, const std::vector<std::string>& graders);

// Adds the files that --with names. Throws Error if one cannot be compiled with the solution.
void add_named_companions(SourceFile& solution, const std::vector<std::string>& files);

}  // namespace refute
