#include "driver/search/valid_inputs.h"

#include <fmt/format.h>

#include "driver/search/numbered_cases.h"

namespace refute {

ValidInputs::ValidInputs(const InputSpec& spec, const std::stop_token& stop)
    : spec_(spec), validation_(spec, stop) {
  for (const InputSource& source : spec.sources) generators_.push_back(source.open(stop));
}

bool ValidInputs::is_within_max(const std::string& input) {
  if (spec_.most.empty()) return true;
  const auto is_within = [&](const ObservedRange& range) {
    const auto most = spec_.most.find(range.name);
    return most == spec_.most.end() || range.most <= most->second;
  };
  const bool fits =
      spec_.format
          ? !spec_.format->check(input)
          : std::ranges::all_of(measure(spec_.outline(input).value_or(Outline())), is_within);
  if (!fits) obstacle_ = "the limits of --max";
  return fits;
}

void ValidInputs::check(std::span<Candidate> candidates) {
  // Measuring an input by the given format has checked its rules already.
  const auto is_settled = [](const Candidate& candidate) {
    return !candidate.is_ready() || candidate.ranges;
  };
  if (spec_.has_only_a_format() && std::ranges::all_of(candidates, is_settled)) return;
  std::vector<std::string> inputs;
  for (Candidate& candidate : candidates) {
    if (candidate.is_ready()) inputs.push_back(std::move(candidate.input));
  }
  std::vector<std::optional<InputError>> errors;
  try {
    errors = validation_.check(inputs);
  } catch (const Error&) {
    // A validator that crashes on an input has not accepted it, but may accept the others.
    for (const std::string& input : inputs) {
      try {
        errors.push_back(validation_.check_one(input));
      } catch (const Error&) {
        errors.emplace_back(InputError());
      }
    }
  }
  for (std::size_t next = 0; Candidate & candidate : candidates) {
    if (!candidate.is_ready()) continue;
    candidate.input = std::move(inputs[next]);
    if (errors[next++] || !is_within_max(candidate.input))
      candidate.state = Candidate::State::rejected;
  }
}

// Fills in the first of the wanted candidates, and returns how many.
std::size_t ValidInputs::make_from(std::size_t source, std::span<Candidate*> wanted) {
  const bool is_users = spec_.sources[source].is_users();
  std::vector<CaseId> ids;
  for (const Candidate* candidate : wanted) ids.push_back(candidate->id);
  std::vector<std::optional<std::string>> made = generators_[source]->make(ids);
  std::vector<std::string> inputs;
  for (std::optional<std::string>& input : made) inputs.push_back(input ? std::move(*input) : "");
  // refute's own sources keep their own rules; only a validator can add to those.
  const bool is_checked = !spec_.validators.empty() || (is_users && spec_.rules);
  std::vector<std::optional<InputError>> errors(inputs.size());
  if (is_checked) errors = validation_.check(inputs);

  for (std::size_t i = 0; i < made.size(); ++i) {
    if (errors[i] && is_users) errors[i] = validation_.clean_until_valid(inputs[i]);
    if (errors[i] && is_users) {
      if (i > 0) return i;
      throw Error(
          kExitFault, Culprit::generator,
          fmt::format("the generator {} printed an invalid input on case {} of seed {}\n{}",
                      wanted[0]->origin, ids[0].number, ids[0].seed, describe(*errors[0], "input")),
          inputs[0]);
    }
    if (!made[i] || errors[i])
      obstacle_ = made[i] ? errors[i]->message : generators_[source]->obstacle();
    if (made[i] && !errors[i] && is_within_max(inputs[i])) {
      wanted[i]->input = std::move(inputs[i]);
    } else {
      wanted[i]->state = Candidate::State::rejected;
    }
  }
  return made.size();
}

std::vector<Candidate> ValidInputs::make(std::span<const CaseId> ids, std::uint64_t largest_cap) {
  std::vector<Candidate> candidates;
  candidates.reserve(ids.size());
  std::vector<std::vector<Candidate*>> wanted(generators_.size());
  for (const CaseId& id : ids) {
    const std::size_t turn = source_of(id.number, generators_.size());
    const InputSource& source = spec_.sources[turn];
    const bool fits = !source.takes_size || id.size.cap <= largest_cap;
    candidates.push_back({fits ? Candidate::State::ready : Candidate::State::too_large, "", id,
                          source.name, spec_.validity(source.valid_by), source.takes_size});
    if (fits) wanted[turn].push_back(&candidates.back());
  }

  // A source stops early when its inputs are large. The first source sets the pace for the others.
  Candidate* end = candidates.data() + candidates.size();
  for (std::size_t source = 0; source < wanted.size(); ++source) {
    std::span<Candidate*> rest = wanted[source];
    try {
      while (!rest.empty() && rest.front() < end) {
        rest = rest.subspan(make_from(source, rest));
        if (source == 0) break;
      }
    } catch (const Error&) {
      if (rest.front() == candidates.data()) throw;
    }
    if (!rest.empty()) end = std::min(end, rest.front());
  }
  candidates.resize(static_cast<std::size_t>(end - candidates.data()));
  return candidates;
}

std::optional<std::string> ValidInputs::make_one(const CaseId& id) {
  Candidate candidate = std::move(make({&id, 1}).front());
  return candidate.is_ready() ? std::optional(std::move(candidate.input)) : std::nullopt;
}

}  // namespace refute
