// A description of an input (docs/formats.md): validator, outliner and generator in one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gen/format/bias.h"
#include "gen/outline.h"
#include "gen/random.h"
#include "gen/size.h"
#include "solvers/input_error.h"

namespace refute {

namespace format {
struct Model;
}

struct Generated {
  std::optional<std::string> input;
  std::string obstacle;  // if there is no input: the rule that was in the way, and its line
};

// Immutable, so cheap to copy and safe to share between threads.
class Format {
 public:
  // The error's line and column are in `text`. Fields in `lowered` get lower upper limits.
  static std::variant<Format, InputError> parse(std::string_view text,
                                                const UpperLimits& lowered = {});

  // The first rule that `input` breaks. Line endings, blank lines and the width of gaps are free.
  std::optional<InputError> check(std::string_view input) const;

  // Places in the text that probably do not mean what their writer wanted.
  const std::vector<InputError>& warnings() const;

  // Rewrites a valid input as a judge would have written it, or gives the first rule that it
  // breaks.
  std::optional<InputError> clean(std::string& input) const;

  // The `number`th way to delete a large piece of a valid input, or nothing after the last way. The
  // result may be invalid. Unlike an outline, this takes no more memory than the input.
  std::optional<std::string> cut_coarsely(std::string_view input, std::size_t number) const;

  // Nothing if `input` breaks a rule.
  std::optional<Outline> outline(std::string_view input) const {
    return outline_within(input, 1 << 20);
  }
  // Vertices need no text, so a short input can have any number of them. A count that needs more
  // than `spare_slices` such slices is only a number in this outline.
  std::optional<Outline> outline_within(std::string_view input, std::size_t spare_slices) const;

  std::optional<FieldRanges> measure(std::string_view input) const;

  Generated generate(Random& random, Size size, const Bias& bias = {}) const;

  // The fields that `measure` can name, each with its whole range.
  FieldRanges limits() const;
  // The same from their bounds alone, although rules such as `l < r` may allow less.
  FieldRanges declared_limits() const;
  // Every letter that a word or a member of a set may hold.
  std::string letters() const;

  // The lines of its largest `one of`, or 0.
  std::size_t most_kinds_of_line() const;

  // No input is shorter than this.
  std::size_t least_bytes() const;

 private:
  friend class InputLister;

  explicit Format(std::shared_ptr<const format::Model> model) : model_(std::move(model)) {}

  std::shared_ptr<const format::Model> model_;
};

}  // namespace refute
