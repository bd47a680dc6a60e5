// A package's YAML files. Every Error names the file and the key.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace refute {

// A key is a path through the maps, such as "limits/memory".
class Settings {
 public:
  // A file that is not there has no keys. If `prepare` is set, it changes the text before parsing.
  explicit Settings(std::filesystem::path file,
                    const std::function<std::string(std::string)>& prepare = {});

  bool has(const std::string& key) const;

  // Empty if it is not there.
  std::string text(const std::string& key) const;

  // The words of a string, or the elements of a list.
  std::vector<std::string> words(const std::string& key) const;

  // The keys of a map.
  std::vector<std::string> keys(const std::string& key) const;

  bool is_true(const std::string& key) const;

  // A positive number. In the file, 0 means that there is no limit.
  std::optional<double> limit(const std::string& key) const;

  [[noreturn]] void refuse(const std::string& key, const std::string& why) const;

  struct Entry {
    enum class Kind { scalar, list, map } kind = Kind::scalar;
    std::vector<std::string> items;  // the scalar, the list's scalars or the map's keys
    int line = 0;
  };

 private:
  std::filesystem::path file_;
  std::map<std::string, Entry> entries_;
};

}  // namespace refute
