#pragma once

#include <cstdlib>

#include "driver/core/files.h"

namespace refute {

// A folder that lasts as long as a test.
class Scratch {
 public:
  Scratch() {
    std::string name = fs::temp_directory_path() / "refute-test-XXXXXX";
    path_ = mkdtemp(name.data());
  }
  ~Scratch() { fs::remove_all(path_); }

  const fs::path& path() const { return path_; }

  std::string write(const std::string& name, std::string_view text) const {
    write_file(path_ / name, text);
    return path_ / name;
  }

 private:
  fs::path path_;
};

}  // namespace refute
