#include "driver/search/feed.h"

#include <algorithm>

#include <fmt/core.h>

#include "driver/search/schedule.h"

namespace refute {

Feed::Feed(const Problem& problem) : problem_(problem), validation_(problem) {
  for (const SourceKind& kind : problem.sources) sources_.push_back(kind.open());
}

std::vector<std::optional<std::string>> Feed::make(std::size_t source,
                                                   std::span<const CaseId> draws) {
  const SourceKind& kind = problem_.sources[source];
  const bool is_users = kind.valid_by == ValidBy::generator;
  std::vector<std::optional<std::string>> inputs = sources_[source]->make(draws);
  if (!std::ranges::all_of(inputs, [](const auto& input) { return input.has_value(); })) {
    obstacle_ = sources_[source]->obstacle();
  }
  // refute's own sources keep their own rules; only a validator can add to those.
  if (problem_.validators.empty() && !(is_users && problem_.rules)) return inputs;

  std::vector<std::string> made;
  for (std::optional<std::string>& input : inputs) {
    if (input) made.push_back(std::move(*input));
  }
  std::vector<std::optional<InputError>> errors = validation_.check(made);
  for (std::size_t i = 0, next = 0; i < inputs.size(); ++i) {
    if (!inputs[i]) continue;
    std::optional<InputError>& error = errors[next];
    inputs[i] = std::move(made[next++]);
    if (error && is_users) error = validation_.mend(*inputs[i]);
    if (!error) continue;
    if (!is_users) {
      obstacle_ = error->message;
      inputs[i].reset();
    } else if (i > 0) {
      inputs.resize(i);
    } else {
      throw Error(kExitFault, Culprit::generator,
                  fmt::format("the generator {} printed an invalid input on case {} of seed {}\n{}",
                              kind.name, draws[0].number, draws[0].seed, describe(*error, "input")),
                  inputs[0]);
    }
  }
  return inputs;
}

std::optional<std::string> Feed::make_case(const CaseId& draw) {
  return make(source_of(draw.number, sources_.size()), {&draw, 1}).front();
}

}  // namespace refute
