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
  // Python's command ends with the user's own file. This is the text that it had when it was built.
  std::string script_copy;
  std::vector<std::string> module_folders;
};

// Throws Error if no compiler could read it.
std::string read_source(const SourceFile& file, Culprit role);

Built build(const SourceFile& file, const Language& language, Culprit role, const Cache& cache,
            const Execute& execute);

// A copy of a built Python program that writes a trace. `instrumenter` is the script that makes it,
// and lies beside the module that the copy imports. Throws Error if that fails.
Built instrument_python(Built program, const fs::path& instrumenter, const Cache& cache,
                        const Execute& execute);

}  // namespace refute
