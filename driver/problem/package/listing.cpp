#include "driver/problem/package/listing.h"

#include <strings.h>

#include <algorithm>
#include <cstring>

#include "driver/problem/package/package.h"
#include "driver/problem/package/usual_names.h"

namespace refute {
namespace {

fs::path resolved(const fs::path& path) {
  std::error_code unreachable;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), unreachable);
}

// `above` holds the folders that lead here, so that a link back to one of them is not followed.
void add_files(const fs::path& folder, std::vector<fs::path> above, std::vector<fs::path>& files) {
  const fs::path real = resolved(folder);
  if (std::ranges::count(above, real) > 0) return;
  above.push_back(real);
  for (const fs::path& entry : entries_of(folder)) {
    if (!is_folder(entry)) {
      files.push_back(entry);
    } else if (entry.extension() != ".files") {  // These belong to one ICPC test.
      add_files(entry, above, files);
    }
  }
}

}  // namespace

bool is_input_name(const fs::path& path) {
  return strcasecmp(path.extension().c_str(), ".in") == 0;
}

bool is_file(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable);
}

bool is_folder(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_directory(path.empty() ? "." : path, unreachable);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  if (!is_folder(folder)) return entries;
  std::error_code error;
  const fs::path opened = folder.empty() ? "." : folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(opened, error)) {
    const fs::path name = entry.path().filename();
    if (!name.native().starts_with('.')) entries.push_back(folder / name);
  }
  if (error) {
    throw problem_file_error(fmt::format("cannot read {}: {}", opened.string(), error.message()));
  }
  std::ranges::sort(entries, [](const fs::path& left, const fs::path& right) {
    return strverscmp(left.c_str(), right.c_str()) < 0;
  });
  return entries;
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  add_files(folder, {}, files);
  return files;
}

std::vector<Sample> samples_under(const fs::path& folder) {
  std::vector<Sample> samples;
  for (const fs::path& file : files_under(folder)) {
    if (is_input_name(file)) samples.push_back(sample_of(file));
  }
  return samples;
}

void add_samples_in(const fs::path& folder, std::vector<Sample>& samples) {
  for (const fs::path& entry : entries_of(folder)) {
    if (is_input_name(entry)) samples.push_back(sample_of(entry));
  }
}

Sample sample_of(const fs::path& input) {
  for (const std::string& name : answer_names(input.filename())) {
    if (is_file(input.parent_path() / name)) return {input, input.parent_path() / name};
  }
  return {input};
}

std::string name_of_folder(const fs::path& folder) { return resolved(folder).filename(); }

std::vector<Sample> samples_in(const fs::path& file_or_folder) {
  const std::string name = file_or_folder;
  if (name.empty() || !is_folder(file_or_folder)) {
    if (access(name.c_str(), R_OK) == 0) return {sample_of(file_or_folder)};
    throw problem_file_error(fmt::format("cannot read {}: {}", name, last_system_error()));
  }
  std::vector<Sample> samples = samples_under(file_or_folder);
  const bool takes_other_names = samples.empty();
  for (const fs::path& path : entries_of(file_or_folder)) {
    if (takes_other_names && is_file(path) && stem_of_input(path.filename()))
      samples.push_back(sample_of(path));
  }
  if (samples.empty()) throw problem_file_error(name + " holds no *.in file");
  return samples;
}

std::optional<std::string> find_testlib(const fs::path& near) {
  for (fs::path folder = resolved(near);; folder = folder.parent_path()) {
    for (const fs::path& place : {folder, folder / "third_party/testlib"}) {
      if (is_file(place / "testlib.h")) return place;
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

}  // namespace refute
