// Building the languages that need only their row of the table.
#pragma once

#include "driver/compile/cache.h"
#include "driver/compile/source_file.h"
#include "driver/compile/toolchain.h"

namespace refute {

// The file's language, or null for an executable. Throws Error if it is missing or is neither.
const Language* identify(const SourceFile& file, Culprit role);

struct Built {
  Command command;  // A JVM still needs the two fields below.
  std::string class_path;
  std::string main_class;
};

Built build(const SourceFile& file, const Language& language, Culprit role, const Cache& cache,
            const Execute& execute);

}  // namespace refute
