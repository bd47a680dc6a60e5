#include "driver/problem/package/icpc_program.h"

#include <algorithm>
#include <functional>

#include "driver/compile/cache.h"
#include "driver/compile/language.h"
#include "driver/problem/package/listing.h"

namespace refute {
namespace {

struct Part {
  fs::path path;
  std::string text;
};

std::vector<Part> parts_of(const std::vector<fs::path>& files) {
  std::vector<Part> parts;
  for (const fs::path& file : files) {
    if (is_file(file)) parts.push_back({file, read_file(file)});
  }
  return parts;
}

bool fill_in(std::string& text, const Constants& constants) {
  bool is_changed = false;
  for (std::size_t at = 0; (at = text.find("{{", at)) != std::string::npos; ++at) {
    const auto constant = std::ranges::find_if(constants, [&](const auto& entry) {
      return std::string_view(text).substr(at).starts_with(entry.first);
    });
    if (constant == constants.end()) continue;
    text.replace(at, constant->first.size(), constant->second);
    at += constant->second.size() - 1;
    is_changed = true;
  }
  return is_changed;
}

// Adds the files for the program's language, or else the default ones. They replace its own.
bool add_included(std::vector<Part>& parts, const fs::path& include) {
  static const std::map<std::string_view, std::string_view> kCodes = {
      {"c11", "c"}, {"rust2021", "rust"}, {"golang", "go"}, {"nodejs", "javascript"}};
  fs::path folder = include / "default";
  for (const Part& part : parts) {
    const Language* language = language_of_file(part.path.native());
    if (language == nullptr) continue;
    const auto code = kCodes.find(language->tag);
    const fs::path own = include / (code == kCodes.end() ? language->tag : code->second);
    if (is_folder(own)) folder = own;
  }
  const std::vector<Part> included = parts_of(entries_of(folder));
  for (const Part& part : included) {
    std::erase_if(parts,
                  [&](const Part& old) { return old.path.filename() == part.path.filename(); });
    parts.push_back(part);
  }
  return !included.empty();
}

// Moves the parts to the cache unless they can be used as they are.
void assemble(std::vector<Part>& parts, const Constants& constants,
              const std::optional<fs::path>& include) {
  bool is_changed = include && add_included(parts, *include);
  std::string all;
  for (Part& part : parts) {
    is_changed = fill_in(part.text, constants) || is_changed;
    all += part.path.filename().string() + '\0' + part.text + '\0';
  }
  if (!is_changed) return;
  // Static, because a temporary cache is deleted together with its object.
  static const Cache cache;
  const fs::path folder = cache.obtain(all, [&](const fs::path& empty) {
    for (const Part& part : parts) write_file(empty / part.path.filename(), part.text);
    return std::vector<std::string>();
  });
  for (Part& part : parts) part.path = folder / part.path.filename();
}

bool is_python2(const Part& part) {
  std::string_view text = part.text;
  return text.starts_with("#!") && take_line(text).find("python2") != std::string_view::npos;
}

// The source with the highest score is where the program starts.
int entry_point_score(const Part& part) {
  const std::string stem = part.path.stem();
  if (stem == "__main__") return 3;
  if (stem == "main" || stem == "Main") return 2;
  return part.text.find(" main(") != std::string::npos ||
         part.text.find(" main (") != std::string::npos;
}

bool is_executable(const fs::path& path) {
  return is_file(path) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::variant<SourceFile, std::string> icpc_program(const fs::path& path, const Constants& constants,
                                                   const std::optional<fs::path>& include) {
  if (path.extension() == ".ctd") return "refute does not run Checktestdata scripts";
  if (path.extension() == ".viva") return "refute does not run VIVA scripts";
  const bool has_build_script = is_file(path / "build");
  if (!has_build_script && is_executable(path / "run")) return SourceFile{path / "run"};

  std::vector<Part> parts = parts_of(is_folder(path) ? entries_of(path) : std::vector{path});
  const auto is_source = [](const Part& part) {
    return language_of_file(part.path.native()) != nullptr;
  };
  if (std::ranges::none_of(parts, is_source)) {
    return has_build_script ? "refute does not run build scripts" : "its language is not known";
  }
  assemble(parts, constants, include);
  std::erase_if(parts, std::not_fn(is_source));

  const Part& start = *std::ranges::max_element(parts, {}, entry_point_score);
  const Language* language = language_of_file(start.path.native());
  if (is_python2(start)) return "it is Python 2";
  SourceFile program{start.path};
  for (const Part& part : parts) {
    if (language_of_file(part.path.native())->family != language->family) {
      return "it mixes languages";
    }
    // Other languages find their modules by themselves.
    if (&part != &start && (language->family == Family::c || language->family == Family::jvm)) {
      program.companions.push_back(part.path);
    }
  }
  return program;
}

}  // namespace refute
