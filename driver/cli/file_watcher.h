// Notices when a file is saved. It polls by name, so it also sees editors that save by renaming,
// and folders that send no events, such as Windows drives under WSL.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <stop_token>
#include <string>

namespace refute {

class FileWatcher {
 public:
  // `list` gives the files to watch. It is asked again when one of their folders changes, because a
  // new file may belong to them.
  explicit FileWatcher(std::function<std::set<std::string>()> list);

  // Waits until files differ from what they were at the start, and returns them. Empty if stopped.
  std::set<std::string> wait_for_change(const std::stop_token& stop);

  // Waits until the editor has finished writing.
  void wait_until_settled(const std::stop_token& stop) const;

  std::size_t existing_files() const;

 private:
  struct Stamp {
    std::uint64_t inode = 0;  // 0 for a missing file
    std::int64_t bytes = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    bool operator==(const Stamp&) const = default;
  };
  using Stamps = std::map<std::string, Stamp>;

  static Stamps stamps_of(const std::set<std::string>& paths);
  std::set<std::string> changed_files();

  std::function<std::set<std::string>()> list_;
  std::set<std::string> files_;
  std::set<std::string> folders_;
  Stamps files_at_start_;
  Stamps folders_when_listed_;
};

}  // namespace refute
