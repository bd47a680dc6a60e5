// The language table.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/compile/source_file.h"
#include "driver/core/family.h"

namespace refute {

struct Language {
  std::string_view tag;
  std::vector<std::string_view> extensions;  // those that mean this language without a tag
  Family family = Family::native;
  // In both commands {source} is the file and {out} the folder that holds the build.
  std::vector<std::string> compile;
  std::vector<std::string> run;
  std::string_view debian_package;
  // BOJ gives slow languages factor * limit + bonus seconds, and more memory likewise.
  double time_factor = 1;
  double time_bonus = 0;
  unsigned memory_factor = 1;
  unsigned memory_bonus = 0;
};

std::span<const Language> languages();

// Null if there is none.
const Language* language_by_tag(std::string_view tag);
const Language* language_of_file(std::string_view path);
const Language* language_of(const SourceFile& file);

// Whether the file may be meant for the language with this tag, as a.py is for pypy3. Nothing if
// refute does not know the tag or the file's ending.
std::optional<bool> is_dialect_of_file(std::string_view tag, std::string_view path);

}  // namespace refute
