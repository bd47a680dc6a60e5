#include "driver/search/input_model.h"

#include "driver/core/files.h"
#include "driver/core/hash.h"
#include "driver/core/strings.h"
#include "gen/infer/infer.h"
#include "gen/infer/probe.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::uintmax_t kLargestSampleLearnedFrom = 64 << 10;
constexpr std::uint64_t kInputsForTexts = 200;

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

// Some validators check only one rule, and leave the rest to the generator. Such a validator would
// accept nonsense, so it cannot tell the limits.
bool checks_whole_input(std::string_view example, const AcceptsInputs& accepts) {
  const std::string_view text = trim_end(example);
  const std::string all_but_last(text.substr(0, text.find_last_of(" \n") + 1));
  std::vector<std::string> spoiled = {all_but_last + "?\x01?\n"};
  if (parse_number<std::int64_t>(text.substr(all_but_last.size())))
    spoiled.push_back(all_but_last + std::string(30, '9') + "\n");
  return std::ranges::count(accepts(spoiled), true) == 0;
}

}  // namespace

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

SharedModel learned_model(const Problem& problem, const Program& solution,
                          std::vector<std::string> examples, const std::function<bool()>& may_probe,
                          const std::stop_token& stop) {
  Validation validation(problem.inputs, stop);
  for (const Sample& sample : problem.samples) {
    if (sample.generator || !fs::is_regular_file(sample.input_path) ||
        fs::file_size(sample.input_path) > kLargestSampleLearnedFrom)
      continue;
    std::string input = read_file(sample.input_path);
    if (!validation.normalize_file(input)) examples.push_back(std::move(input));
  }
  bool is_probing = false;
  const auto accepts = [&](std::span<const std::string> inputs) {
    std::vector<bool> valid(inputs.size());
    if (is_probing && !may_probe()) return valid;  // Each range then stays as wide as it is by now.
    try {
      for (std::size_t i = 0; const auto& error : validation.check(inputs)) valid[i++] = !error;
    } catch (const Error&) {
      // A validator that crashes on one of these has not accepted it.
    }
    return valid;
  };
  const bool probes =
      may_probe() && problem.inputs.can_validate() && checks_whole_input(examples.front(), accepts);
  is_probing = true;
  const std::optional<std::string> text =
      probes ? probe_format(examples, accepts) : infer_format(examples);
  if (!text) return nullptr;
  const std::variant<Format, InputError> format = Format::parse(*text);
  if (!std::holds_alternative<Format>(format)) return nullptr;
  return completed({.format = std::get<Format>(format),
                    .valid_by = probes ? ValidBy::validator : ValidBy::inferred},
                   problem, solution);
}

Random random_for(const SearchOptions& options, std::string_view strategy, std::uint64_t number) {
  return Random(hash_of(strategy, options.seed), options.shard.case_at(number));
}

}  // namespace refute
