#include "driver/cli/file_watcher.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>
#include <utility>

#include "driver/core/stopwatch.h"

namespace refute {
namespace {

constexpr double kPollSeconds = 0.015;
constexpr double kLongestPollSeconds = 0.25;
constexpr double kPollingShare = 0.02;  // of one core, when there are many files
constexpr double kLongestSaveSeconds = 0.5;

void pause_for(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

}  // namespace

FileWatcher::FileWatcher(std::function<std::set<std::string>()> list)
    : list_(std::move(list)), files_(list_()), files_at_start_(stamps_of(files_)) {
  for (const std::filesystem::path file : files_) {
    folders_.insert(file.has_parent_path() ? file.parent_path() : ".");
  }
}

FileWatcher::Stamps FileWatcher::stamps_of(const std::set<std::string>& paths) {
  Stamps stamps;
  for (const std::string& path : paths) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0) continue;
    stamps[path] = {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  }
  return stamps;
}

std::set<std::string> FileWatcher::changed_files() {
  if (Stamps folders = stamps_of(folders_); folders != folders_when_listed_) {
    folders_when_listed_ = std::move(folders);
    files_.merge(list_());
  }
  const Stamps now = stamps_of(files_);
  const auto stamp_in = [](const Stamps& stamps, const std::string& file) {
    return stamps.contains(file) ? stamps.at(file) : Stamp();
  };
  std::set<std::string> changed;
  for (const std::string& file : files_) {
    if (stamp_in(now, file) != stamp_in(files_at_start_, file)) changed.insert(file);
  }
  return changed;
}

std::set<std::string> FileWatcher::wait_for_change(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const Stopwatch polling;
    if (std::set<std::string> changed = changed_files(); !changed.empty()) return changed;
    pause_for(std::clamp(polling.seconds() / kPollingShare, kPollSeconds, kLongestPollSeconds));
  }
  return {};
}

// In the middle of a save, a file is missing, is empty or still grows.
void FileWatcher::wait_until_settled(const std::stop_token& stop) const {
  const Stopwatch waiting;
  Stamps now = stamps_of(files_);
  while (!stop.stop_requested() && waiting.seconds() < kLongestSaveSeconds) {
    pause_for(kPollSeconds);
    const Stamps before = std::exchange(now, stamps_of(files_));
    const bool is_whole = std::ranges::all_of(files_at_start_, [&](const auto& entry) {
      return entry.second.bytes == 0 || (now.contains(entry.first) && now[entry.first].bytes > 0);
    });
    if (is_whole && now == before) return;
  }
}

std::size_t FileWatcher::existing_files() const { return files_at_start_.size(); }

}  // namespace refute
