#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/core/comparison.h"
#include "driver/core/picture.h"
#include "driver/core/result.h"
#include "driver/core/runner.h"
#include "driver/core/source.h"
#include "gen/format/format.h"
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

struct Judging;

struct Sample {
  std::string input_path;
  std::optional<std::string> answer_path;
  Program generator = {};    // If set, it prints the input, and `input_path` is its source.
  bool is_verbatim = false;  // A package's test and its answer are passed byte for byte.
  // If set, this test has arguments or files of its own, and this gives them to the programs.
  std::function<void(Judging&, Program& solution)> adapt = {};
};

// What is known, or was learned, of an input's structure.
struct Structure {
  std::vector<Outliner> outliners;  // the best first
  // Whether an input keeps the rules that held in all the examples. A guess must keep them, since
  // nothing else can check it. Empty if nothing was learned.
  std::function<bool(std::string_view input)> is_plausible;
};

// What is known of a problem's inputs. Its functions may be called from several threads.
struct InputSpec {
  std::vector<InputSource> sources;

  // The rules of a built-in problem or a format; may be empty.
  std::function<std::optional<InputError>(std::string_view input)> rules;
  ValidBy rules_kind = ValidBy::validator;
  std::string rules_description;  // such as "every limit of BOJ 23289 checked"
  std::vector<Helper> validators;

  std::optional<Format> format;  // with the limits of `most`
  UpperLimits most;              // from --max
  Outliner outline;              // Exact, from a built-in problem or a format; may be empty.
  std::function<Structure(std::span<const std::string> examples, std::stop_token)> learn;
  std::function<Picture(std::string_view input)> draw;  // may be empty

  bool can_validate() const { return rules || !validators.empty(); }
  // Only a built-in problem draws, and it has rules of its own.
  bool has_only_a_format() const { return format && validators.empty() && !draw; }
  bool can_choose_size() const { return std::ranges::any_of(sources, &InputSource::takes_size); }

  // Why an input that passed validation is valid.
  ValidBy validity(ValidBy if_nothing_validates) const {
    if (!validators.empty()) return ValidBy::validator;
    return rules ? rules_kind : if_nothing_validates;
  }

  // `examples` are valid inputs, the most important one first.
  Structure structure(std::span<const std::string> examples, std::stop_token stop) const {
    return outline ? Structure{{outline}} : learn(examples, std::move(stop));
  }
};

// How a problem's answers are judged.
struct Judging {
  Program reference;
  Program quick_reference;  // If set, it answers during a search, and `reference` confirms.
  bool reference_is_proven = false;  // It is refute's own, and is trusted over any answer file.
  Comparison comparison;
  std::optional<Helper> checker;
  std::optional<Helper> interactor;
  // If none of the above can judge, these must print the same as the solution.
  std::vector<Program> other_solutions;

  bool compares_outputs() const { return !checker && !interactor; }
  // Whether it can judge an input that has no answer file.
  bool can_judge() const { return reference || !compares_outputs() || !other_solutions.empty(); }
};

struct Problem {
  std::string name;
  std::string identity;  // It changes when the problem does, and keeps saved cases apart.
  std::vector<Role> roles;
  InputSpec inputs;
  Judging judging;
  std::vector<Sample> samples;
  bool samples_are_valid = false;  // A package's own tests are valid by definition.
  bool has_no_input = false;
};

}  // namespace refute
