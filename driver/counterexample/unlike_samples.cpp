#include "driver/counterexample/unlike_samples.h"

#include <fmt/format.h>

#include "driver/core/strings.h"
#include "driver/search/input_model.h"
#include "gen/format/format.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kMostFieldsNamed = 3;

std::string describe_values(const ObservedRange& range) {
  return range.least == range.most ? fmt::format("only {}", range.least)
                                   : fmt::format("{}..{}", range.least, range.most);
}

// Each is such as "n = 31 (the samples have 4..12)".
std::vector<std::string> values_outside(const FieldRanges& limits, const FieldRanges& of_input,
                                        const FieldRanges& of_samples) {
  std::vector<std::string> found;
  for (const ObservedRange& field : of_input) {
    const auto limit = std::ranges::find(limits, field.name, &ObservedRange::name);
    const auto seen = std::ranges::find(of_samples, field.name, &ObservedRange::name);
    if (limit == limits.end() || seen == of_samples.end()) continue;
    const bool is_above = field.most > limit->most;
    if ((!is_above && field.least >= limit->least) || found.size() == kMostFieldsNamed) continue;
    found.push_back(fmt::format("{} = {} (the samples have {})", field.name,
                                is_above ? field.most : field.least, describe_values(*seen)));
  }
  return found;
}

std::string describe_difference(std::string_view input, const FieldRanges& of_input,
                                const Format& stricter, std::span<const std::string> samples) {
  const FieldRanges of_samples = measure_all(stricter, samples);
  const std::vector<std::string> values =
      values_outside(stricter.declared_limits(), of_input, of_samples);
  if (!values.empty())
    return fmt::format("Check first that the statement allows {}.", join(values, ", "));
  const InputError broken = stricter.check(input).value_or(InputError());
  return fmt::format(
      "Check first whether the statement has a rule that every sample keeps: on line {}, {}.",
      broken.line, broken.message);
}

}  // namespace

std::optional<std::string> note_unlike_samples(std::string_view input,
                                               std::span<const std::string> formats,
                                               std::span<const std::string> samples) {
  std::optional<Format> stricter;
  for (const std::string& text : formats) {
    const Format format = std::get<Format>(Format::parse(text));
    if (const std::optional<FieldRanges> ranges = format.measure(input)) {
      if (!stricter) break;
      return describe_difference(input, *ranges, *stricter, samples);
    }
    stricter = format;
  }
  return std::nullopt;
}

std::optional<std::string> note_infinity(const Failure& guess, const Program& reference) {
  if (guess.assumed_formats.empty() || !guess.judgement.expected) return std::nullopt;
  std::string_view rest = *guess.judgement.expected;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (!is_infinity_of(reference, word)) continue;
    if (contains(guess.input, word)) break;
    return fmt::format(
        "The expected answer has {}, a constant of the reference. If that means \"no answer\", "
        "check that the statement does not promise one.",
        word);
  }
  return std::nullopt;
}

}  // namespace refute
