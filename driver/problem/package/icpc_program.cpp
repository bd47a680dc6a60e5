#include "driver/problem/package/icpc_program.h"

#include <algorithm>
#include <functional>
#include <map>

#include "driver/compile/cache.h"
#include "driver/compile/language.h"
#include "driver/problem/package/listing.h"

namespace refute {
namespace {

// The format's language codes, where they differ from refute's tags.
const std::map<std::string_view, std::string_view> kCodeOfTag = {
    {"c11", "c"},     {"c99", "c"},         {"cpp11", "cpp"},        {"cpp14", "cpp"},
    {"cpp17", "cpp"}, {"cpp20", "cpp"},     {"cpp23", "cpp"},        {"pypy3", "python3"},
    {"golang", "go"}, {"rust2021", "rust"}, {"nodejs", "javascript"}};

struct Part {
  fs::path name;  // inside the program's folder
  std::string text;

  const Language* language() const { return language_of_file(name.native()); }
  bool is_source() const { return language() != nullptr; }
  bool is_data() const {
    return !is_source() && name.extension() != ".h" && name.extension() != ".hpp";
  }
};

std::vector<Part> parts_under(const fs::path& folder) {
  std::vector<Part> parts;
  for (const fs::path& file : files_under(folder)) {
    if (file.parent_path().filename() == "__pycache__") continue;
    parts.push_back({file.lexically_relative(folder), read_file(file)});
  }
  return parts;
}

// The files for the language, or else the default ones.
fs::path included_folder(const fs::path& include, const Language& language) {
  const auto code = kCodeOfTag.find(language.tag);
  const fs::path own = include / (code == kCodeOfTag.end() ? language.tag : code->second);
  return is_folder(own) ? own : include / "default";
}

// Included files replace the program's own.
bool add_included(std::vector<Part>& parts, const fs::path& include) {
  const Language& language = *std::ranges::find_if(parts, &Part::is_source)->language();
  const std::vector<Part> included = parts_under(included_folder(include, language));
  for (const Part& part : included) {
    std::erase_if(parts, [&](const Part& old) { return old.name == part.name; });
    parts.push_back(part);
  }
  return !included.empty();
}

bool fill_in(std::vector<Part>& parts, const Constants& constants) {
  bool is_changed = false;
  for (Part& part : parts) {
    std::string filled = constants.filled_in(part.text);
    is_changed = is_changed || filled != part.text;
    part.text = std::move(filled);
  }
  return is_changed;
}

fs::path copy_in_cache(const std::vector<Part>& parts) {
  std::string all;
  for (const Part& part : parts) all += part.name.string() + '\0' + part.text + '\0';
  // Static, because a temporary cache is deleted together with its object.
  static const Cache cache;
  return cache.obtain(all, [&](const fs::path& empty) {
    for (const Part& part : parts) write_file(empty / part.name, part.text);
    return std::vector<std::string>();
  });
}

bool is_python2(const Part& part) {
  std::string_view text = part.text;
  return text.starts_with("#!") && take_line(text).find("python2") != std::string_view::npos;
}

// The source with the highest score is where the program starts.
int entry_point_score(const Part& part, const std::string& named) {
  const std::string stem = part.name.stem();
  if (part.name == named || stem == named) return 4;
  if (part.name.has_parent_path()) return -1;
  if (stem == "__main__") return 3;
  if (stem == "main" || stem == "Main") return 2;
  return part.text.find(" main(") != std::string::npos ||
         part.text.find(" main (") != std::string::npos;
}

// Other languages find their modules by themselves.
bool is_compiled_with(const Part& part, const Language& language) {
  return (language.family == Family::c || language.family == Family::jvm) && part.is_source() &&
         part.language()->family == language.family;
}

bool is_executable(const fs::path& path) {
  return is_file(path) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::variant<SourceFile, std::string> icpc_program(const fs::path& path, const Constants& constants,
                                                   const std::optional<fs::path>& include,
                                                   const SubmissionRules& rules) {
  if (path.extension() == ".ctd") return "refute does not run Checktestdata scripts";
  if (path.extension() == ".viva") return "refute does not run VIVA scripts";
  const bool has_build_script = is_file(path / "build");
  if (!has_build_script && is_executable(path / "run")) {
    return SourceFile{.path = path / "run", .included_folders = {fs::absolute(path)}};
  }

  fs::path folder = is_folder(path) ? path : path.parent_path();
  std::vector<Part> parts;
  if (is_file(path)) {
    parts.push_back({path.filename(), read_file(path)});
  } else {
    parts = parts_under(path);
  }
  if (std::ranges::none_of(parts, &Part::is_source)) {
    return has_build_script ? "refute does not run build scripts" : "its language is not known";
  }
  const bool has_included = include && add_included(parts, *include);
  if (fill_in(parts, constants) || has_included) folder = copy_in_cache(parts);
  const bool has_data = std::ranges::any_of(parts, &Part::is_data);
  std::erase_if(parts, std::not_fn(&Part::is_source));

  const Part& start = *std::ranges::max_element(
      parts, {}, [&](const Part& part) { return entry_point_score(part, rules.entry_point); });
  if (is_python2(start) || rules.language == "python2") return "it is Python 2";
  SourceFile program{folder / start.name};
  if (has_data) program.included_folders = {fs::absolute(folder)};
  for (const Part& part : parts) {
    if (&part == &start) continue;
    if (part.language()->family != start.language()->family && !has_included) {
      return "it mixes languages";
    }
    if (is_compiled_with(part, *start.language())) program.companions.push_back(folder / part.name);
  }
  return program;
}

SourceFile with_included_files(SourceFile solution, const Constants& constants,
                               const fs::path& include) {
  const Language* language = language_of(solution);
  fs::path folder = language != nullptr ? included_folder(include, *language) : include / "default";
  std::vector<Part> parts = parts_under(folder);
  if (parts.empty()) return solution;
  if (fill_in(parts, constants)) folder = copy_in_cache(parts);
  solution.included_folders.push_back(fs::absolute(folder));
  for (const Part& part : parts) {
    if (language != nullptr && is_compiled_with(part, *language) &&
        part.name != fs::path(solution.path).filename()) {
      solution.companions.push_back(folder / part.name);
    }
  }
  return solution;
}

}  // namespace refute
