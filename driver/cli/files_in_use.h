#pragma once

#include <set>
#include <string>

#include "driver/cli/arguments.h"

namespace refute {

// The user's files that a command reads. Some may not exist yet.
struct FilesInUse {
  std::set<std::string> of_solutions;  // with their headers and modules
  std::set<std::string> others;
};

// Nothing is compiled. If the files make no problem yet, it gives those that were named.
FilesInUse files_in_use(const Arguments& arguments);

}  // namespace refute
