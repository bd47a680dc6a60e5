#include "driver/search/input_model.h"

#include "driver/core/hash.h"
#include "driver/core/strings.h"
#include "driver/search/examples.h"
#include "driver/search/validator_probe.h"
#include "gen/infer/infer.h"

namespace refute {
namespace {

constexpr std::uint64_t kInputsForTexts = 200;
constexpr double kWithinEveryLimit = 9;

SharedModel completed(InputModel model, const Problem& problem, const Program& solution) {
  Dictionary& dictionary = model.dictionary;
  for (const Program* program : {&solution, &problem.judging.reference}) {
    append(dictionary.numbers, program->literals.numbers);
    append(dictionary.words, program->literals.words);
  }
  // Every program is full of these, and small steps reach them anyway.
  std::erase_if(dictionary.numbers, [](std::int64_t number) { return number <= 2; });
  if (model.format) {
    model.outline = [format = *model.format](std::string_view input) {
      return format.outline(input);
    };
    const std::string letters = model.format->letters();
    std::erase_if(dictionary.words, [&](const std::string& word) {
      return word.find_first_not_of(letters) != std::string::npos;
    });
    for (std::uint64_t number = 0; number < kInputsForTexts && model.format->least_bytes() < 4096;
         ++number) {
      Random random(0, number);
      const std::optional<std::string> input = model.format->generate(random, {}).input;
      if (!input) break;
      dictionary.learn_texts(model.outline(*input).value_or(Outline()));
      if (number >= kInputsForTexts / 20 && dictionary.texts.empty()) break;
    }
  }
  const bool is_from_format = model.is_exact && problem.inputs.format;
  const auto role = std::ranges::find(problem.roles, "format", &Role::role);
  model.origin = is_from_format && role != problem.roles.end() ? std::string_view(role->file)
                                                               : "refute's search";
  return std::make_shared<const InputModel>(std::move(model));
}

// The field that has grown most, or else one that is 0 although it never is in the samples.
std::optional<FieldValue> value_furthest_beyond(const FieldRanges& ranges,
                                                const FieldRanges& samples) {
  std::optional<FieldValue> furthest;
  double largest_ratio = 1;
  for (const ObservedRange& seen : samples) {
    const auto range = std::ranges::find(ranges, seen.name, &ObservedRange::name);
    if (range == ranges.end()) continue;
    const std::size_t field = range - ranges.begin();
    const double ratio = magnitude(*range) / std::max(magnitude(seen), kWithinEveryLimit);
    if (!furthest && range->least == 0 && seen.least > 0) furthest = {field, 0};
    if (ratio <= largest_ratio) continue;
    largest_ratio = ratio;
    furthest = {field, range->most > -(range->least + 1) ? range->most : range->least};
  }
  return furthest;
}

SharedModel completed_from_text(InputModel model, const Problem& problem, const Program& solution,
                                std::span<const std::string> samples) {
  const std::variant<Format, InputError> format = Format::parse(model.text);
  if (!std::holds_alternative<Format>(format)) return nullptr;
  model.format = std::get<Format>(format);
  model.ranges_of_samples = measure_all(*model.format, samples);
  return completed(std::move(model), problem, solution);
}

}  // namespace

double magnitude(const ObservedRange& range) {
  return std::max({1.0, static_cast<double>(range.most), -static_cast<double>(range.least)});
}

FieldRanges measure_all(const Format& format, std::span<const std::string> inputs) {
  FieldRanges ranges;
  for (const std::string& input : inputs) {
    for (const ObservedRange& range : format.measure(input).value_or(FieldRanges()))
      widen(ranges, range);
  }
  return ranges;
}

std::optional<FieldRanges> InputModel::measure(std::string_view input) const {
  if (format) return format->measure(input);
  const std::optional<Outline> marked = outline(input);
  return marked ? std::optional(refute::measure(*marked)) : std::nullopt;
}

Candidate InputModel::candidate(std::optional<std::string> input, CaseId id) const {
  Candidate made{.id = id,
                 .origin = origin,
                 .valid_by = valid_by,
                 .has_chosen_size = true,
                 .is_from_model = true};
  if (input) made.ranges = measure(*input);
  if (made.ranges) {
    made.input = std::move(*input);
    made.value_beyond_samples = value_furthest_beyond(*made.ranges, ranges_of_samples);
  } else {
    made.state = Candidate::State::rejected;
  }
  return made;
}

SharedModel given_model(const Problem& problem, const Program& solution) {
  if (!problem.inputs.outline) return nullptr;
  return completed({.format = problem.inputs.format,
                    .outline = problem.inputs.outline,
                    .valid_by = problem.inputs.validity(ValidBy::inferred),
                    .is_exact = true},
                   problem, solution);
}

SharedModel model_of(const std::string& text, ValidBy valid_by, const Problem& problem,
                     const Program& solution, std::span<const std::string> samples) {
  return completed_from_text({.text = text, .valid_by = valid_by}, problem, solution, samples);
}

SharedModel model_of(const ProbedFormat& probed, const Problem& problem, const Program& solution) {
  InputModel model = {.text = probed.text, .valid_by = problem.inputs.validity(ValidBy::inferred)};
  model.rare_inputs = probed.rare_inputs;
  return completed_from_text(std::move(model), problem, solution, {});
}

SharedModel learned_model(const Problem& problem, const Program& solution,
                          std::vector<std::string> examples, SearchState& state) {
  append(examples, examples_from_samples(problem, state.context().stop));
  ValidatorProbe validator(problem.inputs, state);
  // Without other strategies, the model only measures inputs, so it needs no limits.
  if (!state.options().is_random_only && validator.can_tell_limits(examples.front())) {
    const std::optional<ProbedFormat> probed = validator.widest_format(examples);
    return probed ? model_of(*probed, problem, solution) : nullptr;
  }
  const std::optional<std::string> text = infer_format(examples);
  return text ? model_of(*text, ValidBy::inferred, problem, solution) : nullptr;
}

Random random_for(const SearchOptions& options, std::string_view strategy, std::uint64_t number) {
  return Random(hash_of(strategy, options.seed), options.shard.case_at(number));
}

}  // namespace refute
