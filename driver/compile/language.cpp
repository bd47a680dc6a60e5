#include "driver/compile/language.h"

#include <algorithm>

namespace refute {
namespace {

// Judges run on x86-64, where `char` is signed. On arm64 it is not.
Language c_family(std::string_view tag, std::vector<std::string_view> extensions,
                  const std::string& compiler, const std::string& standard) {
  return {
      .tag = tag,
      .extensions = std::move(extensions),
      .family = Family::c,
      .compile = {compiler, "-std=" + standard, "-O2", "-DONLINE_JUDGE", "-DBOJ", "-fsigned-char"},
      .debian_package = compiler == "gcc" ? "gcc" : "g++"};
}

Language python(std::string_view tag, std::vector<std::string_view> extensions,
                unsigned memory_bonus) {
  return {tag, std::move(extensions), Family::python, {}, {std::string(tag)}, tag, 3, 2,
          2,   memory_bonus};
}

const std::vector<std::string> kJava = {"java",
                                        "-XX:+UseSerialGC",
                                        "-XX:-UsePerfData",
                                        "-Dfile.encoding=UTF-8",
                                        "-DONLINE_JUDGE=1",
                                        "-DBOJ=1",
                                        "-Dstdout.encoding=UTF-8"};

}  // namespace

std::span<const Language> languages() {
  static const std::vector<Language> table = {
      // With no tag, C++ is what plain g++ makes of it; failing that, the newest standard.
      c_family("cpp", {".cpp", ".cc", ".cxx", ".c++", ".C"}, "g++", "gnu++17"),
      c_family("cpp11", {}, "g++", "gnu++11"),
      c_family("cpp14", {}, "g++", "gnu++14"),
      c_family("cpp17", {}, "g++", "gnu++17"),
      c_family("cpp20", {}, "g++", "gnu++20"),
      c_family("cpp23", {}, "g++", "gnu++23"),
      c_family("c11", {".c"}, "gcc", "gnu11"),
      c_family("c99", {}, "gcc", "gnu99"),
      python("python3", {".py", ".py3"}, 32),
      python("pypy3", {}, 128),
      {"java",
       {".java"},
       Family::jvm,
       {"javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", "{out}", "{source}"},
       kJava,
       "default-jdk-headless",
       2,
       1,
       2,
       16},
      {"kotlin",
       {".kt"},
       Family::jvm,
       {"kotlinc", "{source}", "-include-runtime", "-d", "{out}/program.jar"},
       kJava,
       "kotlin",
       2,
       1,
       2,
       16},
      {"rust2021",
       {".rs"},
       Family::native,
       {"rustc", "--edition", "2021", "-O", "--crate-name", "main", "-o", "{out}/program",
        "{source}"},
       {"{out}/program"},
       "rustc"},
      {"golang",
       {".go"},
       Family::native,
       {"go", "build", "-o", "{out}/program", "{source}"},
       {"{out}/program"},
       "golang-go",
       1,
       2,
       1,
       512},
      {"nodejs",
       {".js"},
       Family::hosted,
       {"node", "--check", "{source}"},
       {"node", "--stack-size=65536", "{source}"},
       "nodejs",
       3,
       2,
       2,
       0},
      {"csharp",
       {".cs"},
       Family::hosted,
       {"mcs", "-optimize+", "-unsafe", "-define:ONLINE_JUDGE", "-r:System.Numerics",
        "-out:{out}/program.exe", "{source}"},
       {"mono", "{out}/program.exe"},
       "mono-mcs",
       2,
       1,
       2,
       16},
  };
  return table;
}

const Language* language_by_tag(std::string_view tag) {
  const auto found = std::ranges::find(languages(), tag, &Language::tag);
  return found == languages().end() ? nullptr : &*found;
}

const Language* language_of_file(std::string_view path) {
  for (const Language& language : languages()) {
    for (const std::string_view extension : language.extensions) {
      if (path.ends_with(extension)) return &language;
    }
  }
  return nullptr;
}

const Language* language_of(const SourceFile& file) {
  return file.language.empty() ? language_of_file(file.path) : language_by_tag(file.language);
}

std::optional<bool> is_dialect_of_file(std::string_view tag, std::string_view path) {
  const Language* named = language_by_tag(tag);
  const Language* own = language_of_file(path);
  if (named == nullptr || own == nullptr) return std::nullopt;
  return named->family == own->family &&
         (own->family == Family::python || named->debian_package == own->debian_package);
}

}  // namespace refute
