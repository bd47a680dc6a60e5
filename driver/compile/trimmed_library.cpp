#include "driver/compile/trimmed_library.h"

#include <set>
#include <unordered_set>

#include "driver/compile/lexer.h"
#include "driver/compile/library_index.h"
#include "driver/compile/line_marker.h"
#include "driver/compile/source_scan.h"
#include "gen/text.h"

namespace refute {
namespace {

// The index has one header for each name. These are never left out, because they share names such
// as `abs`, `max` and `remove`. Other headers overload those only for types of their own.
const std::vector<std::string> kBasicHeaders = {"cstdlib", "cstdio",    "cctype", "cstring",
                                                "utility", "algorithm", "string"};

// About half of these are small ones that <iostream> includes anyway.
constexpr std::size_t kFewMoreHeaders = 10;

using Words = std::unordered_set<std::string>;

// What is written in the user's own files.
struct Vocabulary {
  Words words;
  Words in_conditions;  // of #if and the like
};

std::string include_lines(const std::vector<std::string>& headers) {
  std::string text;
  for (const std::string& header : headers) text += fmt::format("#include <{}>\n", header);
  return text;
}

std::string library_index_for(const Command& compiler, const Cache& cache, const Execute& execute) {
  const std::string text =
      include_lines(kBasicHeaders) + include_lines({std::string(kWholeLibrary)});
  const auto make = [&](const fs::path& folder) {
    write_file(folder / "library.h", text);
    Command command = compiler;
    append(command, {"-E", "-dD", "-MD", "-MF", folder / "0.d", "-MT", "index", "-x", "c++",
                     folder / "library.h"});
    const Executed preprocessed = execute(command);
    if (!preprocessed.succeeded) throw compile_error(Culprit::refute, "a header", preprocessed);
    write_file(folder / "index", index_library(preprocessed.output));
    return prerequisites(read_file(folder / "0.d"));
  };
  try {
    return read_file(cache.obtain("index\n" + fingerprint(compiler) + text, make) / "index");
  } catch (const Error&) {
    return "";  // The build with the real header says what is wrong.
  }
}

// Words in strings count too, since a macro may have made them from a name.
void add_words(std::string_view line, Words& words) {
  const auto is_letter = [](char c) { return c != '.' && is_name_character(c); };
  for (auto end = line.begin(); end != line.end();) {
    const auto begin = std::find_if(end, line.end(), is_letter);
    end = std::find_if_not(begin, line.end(), is_letter);
    if (begin != end) words.emplace(begin, end);
  }
}

void add_conditions(const std::string& source, Words& words) {
  const std::string joined = replace_all(replace_all(source, "\\\r\n", ""), "\\\n", "");
  for (std::string_view rest = joined; !rest.empty();) {
    Lexer line(take_line(rest));
    const std::string_view directive = line.next() == "#" ? line.next() : "";
    if (directive.starts_with("if") || directive.starts_with("elif"))
      add_words(line.rest_of_line(), words);
  }
}

// `preprocessed` is the program with an empty bits/stdc++.h, so its own macros are expanded.
Vocabulary vocabulary_of(std::string_view preprocessed) {
  Vocabulary vocabulary;
  std::set<fs::path> own_files;
  for (bool is_own = true; !preprocessed.empty();) {
    const std::string_view line = take_line(preprocessed);
    const std::optional<LineMarker> marker = LineMarker::parse(line);
    if (!marker) {
      if (is_own) add_words(line, vocabulary.words);
      continue;
    }
    is_own = !marker->is_system;
    if (is_own) own_files.insert(marker->path);
    // A header that is included again later must have been read before the program's macros.
    if (!is_own && marker->enters) vocabulary.words.emplace(marker->file_name());
  }
  for (const fs::path& file : own_files) {
    std::error_code no_file;
    if (fs::is_regular_file(file, no_file))
      add_conditions(read_file(file), vocabulary.in_conditions);
  }
  return vocabulary;
}

// Some words need a header in which they do not first appear.
void add_implied_headers(Words& words) {
  std::vector<std::string> headers;
  for (const std::string& word : words) {
    if (word.ends_with("stringstream")) headers.emplace_back("sstream");
    if (word.ends_with("fstream")) headers.emplace_back("fstream");
    const bool is_number = is_digit(word.front());
    if (is_number && contains(word, "i")) headers.emplace_back("complex");
  }
  words.insert(headers.begin(), headers.end());
}

// Empty if the program needs the whole library.
std::vector<std::string> needed_headers(std::string_view index, const Vocabulary& vocabulary) {
  std::vector<std::string> headers = kBasicHeaders;
  while (!index.empty()) {
    std::string_view line = take_line(index);
    const std::string name(take_word(line));
    const std::string scope(take_word(line));
    const std::string_view header = take_word(line);
    // The words were taken from the branch in which this macro is not defined.
    if (scope == kMacroScope && vocabulary.in_conditions.contains(name)) return {};
    if (!vocabulary.words.contains(name)) continue;
    const bool is_visible = scope == kMacroScope || scope == kGlobalScope || scope == "std" ||
                            vocabulary.words.contains(scope);
    if (!is_visible || std::ranges::count(headers, header) > 0) continue;
    if (header == kWholeLibrary) return {};
    headers.emplace_back(header);
  }
  return headers;
}

}  // namespace

std::string common_headers() { return include_lines(kBasicHeaders) + include_lines({"iostream"}); }

TrimmedLibrary trim_library(const Command& compiler, const std::string& source,
                            const fs::path& folder, const Cache& cache, const Execute& execute) {
  const std::string index = library_index_for(compiler, cache, execute);
  if (index.empty()) return {};
  // The user's own folders come before this one, and the compiler's after it.
  const Command flags = {"-isystem", folder};
  write_file(folder / kWholeLibrary, "");
  Command command = compiler;
  append(command, flags);
  append(command, {"-E", "-x", "c++", source});
  const Executed preprocessed = execute(command);
  if (!preprocessed.succeeded) return {};
  Vocabulary vocabulary = vocabulary_of(preprocessed.output);
  add_implied_headers(vocabulary.words);
  const std::vector<std::string> headers = needed_headers(index, vocabulary);
  if (headers.empty()) return {};
  write_file(folder / kWholeLibrary, include_lines(headers));
  return {flags, headers.size() <= kBasicHeaders.size() + kFewMoreHeaders};
}

}  // namespace refute
