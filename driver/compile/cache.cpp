#include "driver/compile/cache.h"

#include <algorithm>
#include <cstdlib>

#include "driver/core/hash.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

constexpr std::uintmax_t kRoomNeeded = 32 << 20;
constexpr std::chrono::hours kKeptFor{14 * 24};

fs::path home_of_cache() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0') return fs::absolute(cache) / "refute";
  const char* home = std::getenv("HOME");
  return home != nullptr ? fs::absolute(home) / ".cache" / "refute" : fs::path();
}

bool is_usable(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  return !failure && access(folder.c_str(), W_OK) == 0 &&
         fs::space(folder, failure).available > kRoomNeeded;
}

fs::path make_unique_folder(const fs::path& prefix) {
  std::string name = prefix.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error(kExitFault, Culprit::refute,
                fmt::format("cannot make {}: {}", name, last_system_error()));
  }
  return name;
}

void mark_as_used(const fs::path& path) {
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

bool any_changed_since(const std::vector<std::string>& files, fs::file_time_type since) {
  const auto now = fs::file_time_type::clock::now();
  return std::ranges::any_of(files, [&](const std::string& file) {
    std::error_code missing;
    const auto changed = fs::last_write_time(file, missing);
    return missing || (changed > since && changed <= now);
  });
}

}  // namespace

Cache::Cache() : root_(home_of_cache()) {
  if (is_usable(root_)) return;
  std::error_code none;
  const fs::path temporary = fs::temp_directory_path(none);
  root_ = make_unique_folder((is_usable(temporary) ? temporary : "/dev/shm") / "refute-cache-");
  is_temporary_ = true;
}

Cache::~Cache() {
  std::error_code ignored;
  if (is_temporary_) fs::remove_all(root_, ignored);
}

fs::path Cache::entry_for(const std::string& key, const std::vector<std::string>& files) const {
  std::uint64_t hash = hash_of(key);
  for (const std::string& file : files) {
    hash = hash_of(access(file.c_str(), R_OK) == 0 ? read_file(file) : "missing", hash);
  }
  return root_ / fmt::format("{:016x}", hash);
}

std::optional<fs::path> Cache::find(const std::string& key) const {
  const fs::path list = root_ / (hex_hash_of(key) + ".files");
  if (!fs::exists(list)) return std::nullopt;
  const std::string names = read_file(list);
  std::vector<std::string> files;
  for (std::string_view rest = names; !rest.empty();) files.emplace_back(take_line(rest));
  fs::path entry = entry_for(key, files);
  if (!fs::exists(entry)) return std::nullopt;
  mark_as_used(list);
  mark_as_used(entry);
  return entry;
}

fs::path Cache::obtain(const std::string& key, const Make& make) const {
  std::unique_lock listing(mutex_);
  std::mutex& making = making_[hash_of(key)];
  listing.unlock();
  const std::scoped_lock lock(making);
  if (std::optional<fs::path> found = find(key)) return *found;
  const auto began = fs::file_time_type::clock::now();
  fs::path draft = make_unique_folder(root_ / "draft-");
  std::error_code ignored;
  try {
    std::vector<std::string> files = make(draft);
    std::erase_if(files,
                  [&](const std::string& file) { return file.starts_with((root_ / "").string()); });
    fs::path entry = entry_for(key, files);
    // It may have been built from either version of a file that was saved meanwhile.
    if (any_changed_since(files, began)) return draft;
    fs::rename(draft, entry, ignored);  // If another run was faster, its entry is as good.
    fs::remove_all(draft, ignored);
    write_file(root_ / (hex_hash_of(key) + ".files"), join(files, "\n"));
    return entry;
  } catch (...) {
    fs::remove_all(draft, ignored);
    throw;
  }
}

bool Cache::was_noted(const std::string& key) const {
  const fs::path note = root_ / (hex_hash_of(key) + ".note");
  if (fs::exists(note)) return true;
  write_file(note, "");
  return false;
}

void Cache::prune() const {
  const auto oldest = fs::file_time_type::clock::now() - kKeptFor;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_, gone)) {
    if (entry.last_write_time(gone) < oldest && !gone) fs::remove_all(entry, gone);
  }
}

}  // namespace refute
