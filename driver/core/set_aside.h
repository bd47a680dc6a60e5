// Keeps a test that is about to be replaced.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/core/files.h"

namespace refute {

// Makes a new numbered folder. It is hidden, so that its tests are not judged with the others.
inline fs::path make_replaced_folder(const fs::path& parent) {
  fs::create_directories(parent / ".replaced");
  for (std::size_t number = 1;; ++number) {
    fs::path folder = parent / ".replaced" / std::to_string(number);
    if (fs::create_directory(folder)) return folder;
  }
}

// The files that writing `input` to `path` would destroy or make wrong: another input, and its
// answers.
inline std::vector<fs::path> files_of_other_test(const fs::path& path, std::string_view input) {
  std::vector<fs::path> files;
  if (fs::is_other(path)) return files;
  if (fs::is_regular_file(path) && fs::file_size(path) == input.size() && read_file(path) == input)
    return files;
  for (const char* extension : {".in", ".out", ".ans", ".IN", ".OUT", ".ANS"}) {
    fs::path file = fs::path(path).replace_extension(extension);
    if (fs::exists(fs::symlink_status(file))) files.push_back(std::move(file));
  }
  return files;
}

// Moves those files to `folder`, which is made when it is first needed. Returns whether there were
// any. Throws std::system_error.
inline bool set_aside_other_test(const fs::path& path, std::string_view input, fs::path& folder) {
  const std::vector<fs::path> files = files_of_other_test(path, input);
  if (!files.empty() && folder.empty()) folder = make_replaced_folder(path.parent_path());
  for (const fs::path& file : files) {
    std::error_code failure;
    fs::rename(file, folder / file.filename(), failure);
    // Another run may have moved it first.
    if (failure && failure != std::errc::no_such_file_or_directory) {
      throw std::system_error(failure, "cannot move " + file.string() + " aside");
    }
  }
  return !files.empty();
}

inline bool set_aside_other_test(const fs::path& path, std::string_view input) {
  fs::path folder;
  return set_aside_other_test(path, input, folder);
}

}  // namespace refute
