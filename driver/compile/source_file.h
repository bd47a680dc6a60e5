#pragma once

#include <string>
#include <vector>

namespace refute {

// A program as the user keeps it: source code or an executable.
struct SourceFile {
  std::string path;
  std::string language;                 // a tag of the language table; empty: by extension
  std::vector<std::string> companions;  // further sources to compile with it
  // What these hold is copied to where it runs. It may also include or import from them.
  std::vector<std::string> included_folders;
};

}  // namespace refute
