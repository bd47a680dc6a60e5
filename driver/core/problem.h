#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/core/comparison.h"
#include "driver/core/picture.h"
#include "driver/core/runner.h"
#include "driver/core/source.h"
#include "gen/outline.h"
#include "solvers/input_error.h"

namespace refute {

// How validators, checkers and interactors take arguments and give verdicts.
enum class Convention { testlib, icpc };

struct Helper {
  Program program;
  Convention convention = Convention::testlib;
  std::vector<std::string> arguments;  // after those of the convention
};

struct Sample {
  std::string input_path;
  std::optional<std::string> answer_path;
  Program generator = {};  // if set, `input_path` is its source, and it prints the input
};

using Rules = std::function<std::optional<InputError>(std::string_view input)>;

// What is known, or was learned, of an input's structure.
struct Structure {
  std::vector<Outliner> outliners;  // the best first
  // Whether an input keeps what held in all the examples. It guards a guess, where no validator or
  // format can; empty if nothing was learned.
  std::function<bool(std::string_view input)> is_plausible;
};

struct Problem {
  std::string name;
  std::string identity;  // changes when the problem does; saved cases are kept apart by it
  std::vector<SourceKind> sources;
  std::vector<Sample> samples;
  bool samples_are_valid = false;  // a package vouches for its own tests

  Program reference;
  Program naive_reference;  // of a built-in problem; it has the last word on `reference`

  // Makes a sanitizer build of the reference, which takes a while; may be empty or give no build.
  std::function<Program()> sanitized_reference;

  Rules rules;  // of a built-in problem or a format; may be empty
  ValidBy rules_kind = ValidBy::validator;
  std::string rules_description;  // such as "every limit of BOJ 23289 checked"
  std::vector<Helper> validators;

  Comparison comparison;
  std::optional<Helper> checker;
  std::optional<Helper> interactor;
  Limits limits;
  Limits helper_limits{.seconds = 10, .megabytes = 2048};

  // Exact, from a built-in problem or a format; may be empty. Safe to call from several threads.
  Outliner outline;
  // Learns the structure from valid inputs, or hands back `outline` where there is one.
  std::function<Structure(std::span<const std::string> examples)> structure;
  std::function<Picture(std::string_view input)> draw;  // may be empty

  bool can_validate() const { return rules || !validators.empty(); }
};

}  // namespace refute
