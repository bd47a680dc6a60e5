// Makes a failing input small. It sees inputs only through their outlines, and programs only
// through `try_inputs`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gen/outline.h"
#include "gen/size.h"

namespace refute {

enum class Trial { invalid, passes, fails };

struct ShrinkTask {
  std::vector<std::string> starts;  // failing inputs, smallest first
  std::vector<Outliner> outliners;  // best first; any may not fit
  // Validates the candidates and runs them. It returns results for the first few (at least one),
  // and may stop after the first candidate that fails.
  std::function<std::vector<Trial>(std::span<const std::string>)> try_inputs;
  // Optional: a new valid input from the problem's own generator.
  std::function<std::optional<std::string>(std::uint64_t number, Size)> fresh_input;
  // Optional: the `number`th way to delete a large piece of an input that is too large to outline.
  std::function<std::optional<std::string>(std::string_view input, std::size_t number)>
      cut_coarsely;
  std::function<bool()> should_stop;
  // Called each time the overall best improves.
  std::function<void(std::string_view pass, const std::string& input)> on_smaller;
  std::uint64_t seed = 0;
};

struct Shrunk {
  std::string input;
  bool complete = false;
  std::uint64_t tries = 0;
  bool needs_earlier_test = false;  // the minimum holds several tests, each of which passes alone
};

// The same task gives the same result, unless `should_stop` fires.
Shrunk shrink(const ShrinkTask& task);

// Fewer tokens, then fewer bytes, then smaller values.
bool is_smaller(std::string_view a, std::string_view b);
// The order of characters in is_smaller: '.', '-', digits, small letters, capitals, the rest.
bool is_simpler_character(char a, char b);

}  // namespace refute
