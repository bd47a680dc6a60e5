// Building the languages that need only their row of the table.
#pragma once

#include "driver/compile/cache.h"
#include "driver/compile/source_file.h"
#include "driver/compile/toolchain.h"

namespace refute {

// The file's language, or null for an executable. Throws Error if it is missing or is neither.
const Language* identify(const SourceFile& file, Culprit role);

// The command that runs the program. On a JVM it ends in "-cp", the class path and the main class.
Command build(const SourceFile& file, const Language& language, Culprit role, const Cache& cache,
              const Execute& execute);

}  // namespace refute
