// The input is a mode byte and two outputs with a NUL between them.
#include <sstream>
#include <vector>

#include "driver/judge/compare.h"
#include "fuzz/target.h"

namespace {

using refute::fuzz::require;

std::vector<std::string> plain_tokens(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> tokens;
  for (std::string token; stream >> token;) tokens.push_back(token);
  return tokens;
}

std::vector<std::string> plain_lines(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r\v\f") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using refute::CompareMode;
  const std::string_view text = refute::fuzz::as_text(data, size);
  const std::size_t split = text.find('\0', 1);
  if (split == std::string_view::npos) return -1;
  const std::string_view expected = text.substr(1, split - 1);
  const std::string_view actual = text.substr(split + 1);

  refute::Comparison comparison = {static_cast<CompareMode>(data[0] % 3)};
  const bool match = !refute::first_difference(expected, actual, comparison);
  const bool plain_match =
      comparison.mode == CompareMode::tokens  ? plain_tokens(expected) == plain_tokens(actual)
      : comparison.mode == CompareMode::lines ? plain_lines(expected) == plain_lines(actual)
                                              : expected == actual;
  require(match == plain_match, "agrees with a plain comparison");

  comparison = {comparison.mode, true, 1e-3, 1e-3};
  if (const auto difference = refute::first_difference(expected, actual, comparison)) {
    require(!match, "leniency never adds a difference");
    require(expected.substr(difference->expected.offset, difference->expected.length) !=
                actual.substr(difference->actual.offset, difference->actual.length),
            "the marked parts differ");
  }
  return 0;
}
