#pragma once

#include <string>
#include <vector>

namespace refute {

// A program as the user keeps it: source code or an executable.
struct SourceFile {
  std::string path;
  std::string language;                 // a tag of the language table; empty: by extension
  std::vector<std::string> companions;  // further sources to compile with it
};

}  // namespace refute
