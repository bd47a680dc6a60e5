#include <algorithm>

#include "driver/compile/language.h"
#include "driver/problem/package/layouts.h"
#include "driver/problem/package/listing.h"

namespace refute {
namespace {

bool is_among(const fs::path& path, const std::vector<std::string>& others) {
  return std::ranges::any_of(others, [&](const std::string& other) {
    std::error_code missing;
    return fs::equivalent(path, other, missing);
  });
}

// Two files for one role are an error, because refute cannot know which one is meant.
void keep_only(std::optional<std::string>& slot, const fs::path& path, std::string_view role,
               std::string_view flag) {
  if (slot) {
    throw usage_error(fmt::format("found two {}s, {} and {}; name the one to use with {}", role,
                                  *slot, path.string(), flag));
  }
  slot = path;
}

}  // namespace

bool is_generator_name(std::string_view name) {
  if (name.starts_with("generator") || name.starts_with("gen_")) return true;
  const std::size_t end = name.find_first_not_of("0123456789", 3);
  return name.starts_with("gen") && end != std::string_view::npos && name[end] == '.';
}

ProblemFiles read_plain(const fs::path& folder, const RolesWanted& wanted) {
  ProblemFiles files;
  std::optional<std::string> reference;
  std::optional<std::string> checker;
  std::optional<std::string> interactor;
  for (const fs::path& path : entries_of(folder)) {
    if (!is_file(path) || is_among(path, wanted.taken)) continue;
    const std::string name = path.filename();
    if (wanted.format && name.ends_with(".fmt"))
      keep_only(files.format, path, "format", "--format");
    if (wanted.samples && name.starts_with("sample") && is_input_name(path)) {
      files.samples.push_back(sample_of(path));
    }
    if (language_of_file(name) == nullptr) continue;
    if (wanted.generators && is_generator_name(name)) files.generators.push_back({path});
    if (wanted.validator && name.starts_with("validator.")) files.validators.push_back({{path}});
    if (wanted.reference && name.starts_with("brute.")) {
      keep_only(reference, path, "reference", "--brute");
    }
    if (wanted.checker && name.starts_with("checker.")) {
      keep_only(checker, path, "checker", "--checker");
    }
    if (wanted.interactor && name.starts_with("interactor.")) {
      keep_only(interactor, path, "interactor", "--interactor");
    }
  }
  if (reference) files.references.push_back({*reference});
  if (checker) files.checker = HelperFile{.file = {*checker}};
  if (interactor) files.interactor = HelperFile{.file = {*interactor}};
  if (wanted.samples) add_samples_in(folder / "test", files.samples);
  return files;
}

}  // namespace refute
