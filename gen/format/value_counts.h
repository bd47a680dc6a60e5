// The values that `(count x in a)` and `(count distinct a)` look through.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace refute::format {

class ValueCounts {
 public:
  void add(std::string value) {
    ++counts_[value];
    values_.push_back(std::move(value));
  }

  // The generator takes back the values of a round that it draws again.
  void keep_first(std::size_t size) {
    for (; values_.size() > size; values_.pop_back()) {
      if (--counts_[values_.back()] == 0) counts_.erase(values_.back());
    }
  }

  std::int64_t count(const std::string& value) const {
    const auto found = counts_.find(value);
    return found != counts_.end() ? found->second : 0;
  }

  std::int64_t different() const { return std::ssize(counts_); }
  const std::vector<std::string>& in_order() const { return values_; }

 private:
  std::vector<std::string> values_;
  std::unordered_map<std::string, std::int64_t> counts_;
};

}  // namespace refute::format
