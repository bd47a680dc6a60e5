#include "driver/problem/package/settings.h"

#include <yaml-cpp/yaml.h>

#include "driver/problem/package/listing.h"

namespace refute {
namespace {

using Entry = Settings::Entry;

// No key that refute reads lies deeper. With aliases a small file can nest and repeat without end.
constexpr int kMaxDepth = 3;
constexpr std::size_t kMaxValues = 100000;
constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
constexpr double kMaxLimit = 1e9;

struct Flattener {
  std::map<std::string, Entry>& entries;
  std::size_t values = 0;

  void add(const std::string& key, const YAML::Node& node, int depth) {
    if (node.IsNull()) return;
    values += 1 + node.size();
    if (values > kMaxValues) throw YAML::Exception(node.Mark(), "over 100,000 values");
    Entry entry{.line = node.Mark().line + 1};
    if (node.IsScalar()) entry.items = {node.Scalar()};
    if (node.IsSequence()) entry.kind = Entry::Kind::list;
    if (node.IsMap()) entry.kind = Entry::Kind::map;
    for (const auto& child : node) {
      entry.items.push_back(node.IsMap() ? child.first.Scalar() : child.Scalar());
      if (node.IsMap() && depth < kMaxDepth) {
        add((depth == 0 ? "" : key + "/") + child.first.Scalar(), child.second, depth + 1);
      }
    }
    entries[key] = std::move(entry);
  }
};

}  // namespace

Settings::Settings(fs::path file, const std::function<std::string(std::string)>& prepare)
    : file_(std::move(file)) {
  if (!is_file(file_)) return;
  const std::string source = read_file(file_);
  if (source.size() > kMaxBytes)
    throw problem_file_error(file_.string() + " is over the limit of 1 MiB");
  try {
    const YAML::Node root = YAML::Load(prepare ? prepare(source) : source);
    if (!root.IsMap() && !root.IsNull()) {
      throw YAML::Exception(root.Mark(), "expected lines of \"key: value\"");
    }
    Flattener{entries_}.add("", root, 0);
  } catch (const YAML::Exception& error) {
    throw problem_file_error(fmt::format("{}:{}:{}: {}", file_.string(), error.mark.line + 1,
                                         error.mark.column + 1, error.msg));
  }
}

bool Settings::has(const std::string& key) const { return entries_.contains(key); }

std::string Settings::text(const std::string& key) const {
  if (!has(key)) return "";
  const Entry& entry = entries_.at(key);
  if (entry.kind != Entry::Kind::scalar) refuse(key, "must be a single value");
  return entry.items.front();
}

std::vector<std::string> Settings::words(const std::string& key) const {
  if (has(key) && entries_.at(key).kind == Entry::Kind::list) return entries_.at(key).items;
  const std::string line = text(key);
  std::vector<std::string> words;
  for (std::string_view rest = trim_end(line); !rest.empty();) words.emplace_back(take_word(rest));
  return words;
}

std::vector<std::string> Settings::keys(const std::string& key) const {
  if (!has(key) || entries_.at(key).kind != Entry::Kind::map) return {};
  return entries_.at(key).items;
}

bool Settings::is_true(const std::string& key) const {
  bool value = false;
  if (has(key) && !YAML::convert<bool>::decode(YAML::Node(text(key)), value)) {
    refuse(key, fmt::format("must be true or false, not \"{}\"", text(key)));
  }
  return value;
}

std::optional<double> Settings::limit(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const double value = parse_number<double>(text(key)).value_or(-1);
  if (value > 0 && value <= kMaxLimit) return value;
  if (value != 0) refuse(key, fmt::format("must be a positive number, not \"{}\"", text(key)));
  return std::nullopt;
}

void Settings::refuse(const std::string& key, const std::string& why) const {
  const std::string line = has(key) ? fmt::format(":{}", entries_.at(key).line) : "";
  throw problem_file_error(fmt::format("{}{}: {} {}", file_.string(), line, key, why));
}

}  // namespace refute
