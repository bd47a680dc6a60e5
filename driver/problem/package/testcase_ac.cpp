#include <algorithm>
#include <cmath>

#include "driver/compile/language.h"
#include "driver/problem/package/layouts.h"
#include "driver/problem/package/listing.h"
#include "driver/problem/package/settings.h"

namespace refute {
namespace {

// The site uses this where the memory limit is 0.
constexpr std::uint64_t kMegabytesWithoutLimit = 1024;

std::optional<SourceFile> program_at(const fs::path& path, const Settings& metadata,
                                     std::vector<Warning>& warnings) {
  const std::string name = path.filename();
  std::string tag = metadata.text("codes/" + name);
  if (tag.empty() && name.ends_with(".cpp")) tag = "cpp23";
  if ((tag.empty() ? language_of_file(name) : language_by_tag(tag)) != nullptr) {
    return SourceFile{path, tag};
  }
  warnings.push_back(unusable(path, tag.empty() ? "its language is not known"
                                                : "the language \"" + tag + "\" is not known"));
  return std::nullopt;
}

void add_file(ProblemFiles& files, const fs::path& path, const Settings& metadata) {
  const std::string name = path.filename();
  const auto program = [&] { return program_at(path, metadata, files.warnings); };
  const bool is_source = language_of_file(name) != nullptr;
  if (!is_source && (name.find(".out") != std::string::npos || name.ends_with(".ans"))) return;
  if (name.starts_with("correct") || name.starts_with("rejected")) {
    const std::optional<SourceFile> file = program();
    const bool is_correct = name.starts_with("correct");
    if (file) files.submissions.push_back({*file, is_correct});
    if (file && is_correct) files.references.push_back(*file);
  } else if (name.ends_with(".fmt")) {
    files.format = path;
  } else if (is_generator_name(name)) {
    if (const auto file = program()) files.generators.push_back(*file);
  } else if (name.starts_with("singlegen")) {
    if (const auto file = program()) files.single_generators.push_back(*file);
  } else if (is_source && name.starts_with("validator.")) {
    if (const auto file = program()) files.validators.push_back({*file});
  } else if (is_source && name.starts_with("checker.")) {
    if (const auto file = program()) files.checker = {*file};
  } else if (!is_source &&
             (name.starts_with("testcase") || name.find(".in") != std::string::npos)) {
    files.samples.push_back(sample_of(path));
  }
}

// A folder that was copied out of testcase/boj/ is known by its link.
bool is_from_boj(const fs::path& folder, const Settings& metadata) {
  const std::string link = metadata.text("externalLink");
  return link.empty() || link.find("acmicpc.net") != std::string::npos ||
         name_of_folder(folder / "..") == "boj";
}

}  // namespace

ProblemFiles read_testcase_ac(const fs::path& folder) {
  const Settings metadata(folder / "metadata.yaml");
  ProblemFiles files;
  files.name = metadata.text("title");
  if (const auto limit = metadata.limit("timeLimitMs")) files.time_limit_seconds = *limit / 1000;
  if (const auto limit = metadata.limit("memoryLimitMb")) {
    files.memory_limit_megabytes = std::llround(std::ceil(*limit));
  } else if (metadata.has("memoryLimitMb")) {
    files.memory_limit_megabytes = kMegabytesWithoutLimit;
  }
  files.limits_address_space = true;
  files.tests_are_verbatim = true;
  files.extra_time_by_language = is_from_boj(folder, metadata);
  files.has_no_input = metadata.is_true("outputOnly");

  for (const bool samples : {true, false}) {
    for (const fs::path& path : entries_of(folder)) {
      const bool is_sample = path.filename().native().starts_with("sample");
      if (is_sample == samples && is_file(path)) add_file(files, path, metadata);
    }
  }
  if (files.has_no_input) {
    files.samples.clear();
    files.generators.clear();
    files.single_generators.clear();
    files.validators.clear();
  }
  // The site's own order, in which correct_10 comes before correct_9.
  std::ranges::sort(files.references, {}, &SourceFile::path);
  if (metadata.is_true("isSpecialJudge") && !files.checker) {
    files.warnings.push_back(
        {"no_checker",
         "the problem has a special judge but the folder has no checker.cpp, so a right answer "
         "that differs from the reference's counts as wrong; see --checker and --tolerance"});
  } else {
    files.comparison.mode = CompareMode::testcase_ac;
  }
  return files;
}

}  // namespace refute
