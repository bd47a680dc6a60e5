#pragma once

#include <cstdlib>
#include <initializer_list>

#include "driver/core/files.h"
#include "fuzz/target.h"

namespace refute::fuzz {

// A folder that starts with these empty files.
struct TemporaryFolder {
  explicit TemporaryFolder(std::initializer_list<const char*> files) {
    std::string name = fs::temp_directory_path() / "refute-fuzz-XXXXXX";
    require(mkdtemp(name.data()) != nullptr, "there is a temporary folder");
    path = name;
    for (const char* file : files) write_file(path / file, "");
  }
  ~TemporaryFolder() { fs::remove_all(path); }

  fs::path path;
};

}  // namespace refute::fuzz
