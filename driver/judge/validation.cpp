#include "driver/judge/validation.h"

#include <fmt/format.h>

#include <csignal>

#include "driver/core/strings.h"
#include "driver/judge/ending.h"
#include "driver/judge/traceback.h"
#include "gen/encoding.h"
#include "gen/normalize.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr int kIcpcValid = 42;
constexpr int kMostHangs = 3;
constexpr std::size_t kQuestionsAtOnce = 4;  // Each may cost a whole time limit.

// After a count of 0, a blank last line may be the empty list that a program reads.
bool may_end_in_empty_list(std::string_view text) {
  const std::string_view content = trim_end(text);
  const std::string_view ending = text.substr(content.size());
  const std::string last_line = fmt::format(" {} ", content.substr(content.rfind('\n') + 1));
  return std::ranges::count(ending, '\n') >= 2 && contains(last_line, " 0 ");
}

// The number of the `count`-th line that is not blank.
std::size_t line_with_text(std::string_view text, std::size_t count) {
  std::size_t number = 0;
  for (; count > 0; ++number) {
    if (text.empty() || !take_line(text).empty()) --count;
  }
  return number;
}

// Validators often say "line 3" somewhere in their message.
std::size_t line_named_in(std::string_view message) {
  const std::size_t at = std::min(message.find("stdin, line "), message.find("line "));
  if (at == std::string_view::npos || contains(message, "Traceback")) return 0;
  message.remove_prefix(message.find("line ", at) + 5);
  return parse_number<std::size_t>(message.substr(0, message.find_first_not_of("0123456789")))
      .value_or(0);
}

// A failed assert is how many validators say no.
bool gave_verdict(const Outcome& outcome) {
  return outcome.ending == Ending::exited ||
         (outcome.ending == Ending::signalled && outcome.code == SIGABRT);
}

std::optional<InputError> read_verdict(const Helper& validator, const Outcome& outcome) {
  const Limits& limits = validator.program.limits;
  const int valid = validator.convention == Convention::icpc ? kIcpcValid : 0;
  if (outcome.ending == Ending::exited && outcome.code == valid) return std::nullopt;
  std::string_view said = trim_end(outcome.errors.empty() ? outcome.output : outcome.errors);
  if (said.starts_with("FAIL ")) said.remove_prefix(5);
  if (auto rule = failed_line_in_traceback(said, validator.program.name)) {
    return InputError{.message = std::move(*rule)};
  }
  if (said.empty()) {
    return InputError{
        .message = fmt::format("{} {}", validator.program.name, describe_ending(outcome, limits))};
  }
  return InputError{.line = line_named_in(said), .message = std::string(said)};
}

}  // namespace

Validation::Validation(const InputSpec& spec, const std::stop_token& stop) : spec_(spec) {
  for (const Helper& validator : spec.validators) {
    runners_.push_back(validator.program.open(Isolation::fast, stop));
  }
}

std::vector<std::optional<InputError>> Validation::check(std::span<const std::string> inputs) {
  return check(inputs, OnFault::stop);
}

std::vector<std::optional<InputError>> Validation::check(std::span<const std::string> inputs,
                                                         OnFault on_fault) {
  std::vector<std::optional<InputError>> errors(inputs.size());
  for (std::size_t i = 0; spec_.rules && i < inputs.size(); ++i) {
    errors[i] = spec_.rules(inputs[i]);
  }
  for (std::size_t v = 0; v < runners_.size(); ++v) {
    const Helper& validator = spec_.validators[v];
    std::vector<Job> jobs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!errors[i]) jobs.push_back({validator.arguments, inputs[i]});
    }
    const std::vector<Outcome> outcomes = runners_[v]->run_all(jobs, validator.program.limits);
    for (std::size_t i = 0, next = 0; i < inputs.size(); ++i) {
      if (errors[i]) continue;
      const Outcome& outcome = outcomes[next++];
      errors[i] = read_verdict(validator, outcome);
      if (gave_verdict(outcome)) continue;
      const std::string what = describe_ending(outcome, validator.program.limits);
      if (on_fault == OnFault::stop)
        throw helper_fault(Culprit::validator, validator.program, what, outcome.errors, inputs[i]);
      if (!first_fault_) first_fault_ = fmt::format("{} {}", validator.program.name, what);
      hangs_ += outcome.timed_out();
    }
  }
  return errors;
}

std::vector<bool> Validation::accepts(std::span<const std::string> inputs) {
  std::vector<bool> valid(inputs.size());
  for (std::size_t next = 0; next < inputs.size() && !has_given_up();) {
    const auto batch = inputs.subspan(next, std::min(kQuestionsAtOnce, inputs.size() - next));
    for (const auto& error : check(batch, OnFault::reject)) valid[next++] = !error;
  }
  return valid;
}

bool Validation::has_given_up() const { return hangs_ >= kMostHangs; }

std::vector<Warning> Validation::warnings() const {
  if (!first_fault_) return {};
  return {{"limits_not_found",
           fmt::format("While refute asked for the limits, the validator {}. refute took that as a "
                       "no, so some limits may be too narrow.",
                       *first_fault_)}};
}

std::optional<InputError> Validation::clean_until_valid(std::string& input) {
  std::string lines = normalize(input, Cleaning::line_ends);
  std::array versions = {lines, lines + "\n", normalize(input, Cleaning::gaps)};
  const std::vector<std::optional<InputError>> errors = check(versions);
  for (std::size_t i = 0; i < versions.size(); ++i) {
    if (errors[i]) continue;
    input = std::move(versions[i]);
    return std::nullopt;
  }
  // One version may be rejected only for its blanks. The version that was read further shows the
  // real mistake.
  InputError without_gaps = *errors.back();
  without_gaps.line = line_with_text(lines, without_gaps.line);
  return errors.front()->line > without_gaps.line ? errors.front() : without_gaps;
}

std::optional<InputError> Validation::normalize_file(std::string& input) {
  // Only the problem's own rules can say that such a sign belongs there.
  std::optional<InputError> mistake = encoding_mistake(input);
  if (mistake && !spec_.rules && runners_.empty()) return mistake;
  const std::optional<InputError> error = clean_file(input);
  return error && mistake ? mistake : error;
}

std::optional<InputError> Validation::clean_file(std::string& input) {
  if (spec_.rules) {
    if (std::optional<InputError> error = spec_.rules(input)) return error;
    // An outline of a huge input would take gigabytes.
    const bool is_clean = spec_.format && !spec_.format->clean(input);
    if (const auto outline = is_clean ? std::nullopt : spec_.outline(input))
      input = render(*outline);
    if (is_clean && runners_.empty()) return std::nullopt;
  } else if (runners_.empty()) {
    input = normalize(input, Cleaning::line_ends) + (may_end_in_empty_list(input) ? "\n" : "");
  } else {
    input = normalize(input, Cleaning::encoding);
  }
  return check_one(input) ? clean_until_valid(input) : std::nullopt;
}

std::string describe(const InputError& error, const std::string& file) {
  std::string place = file;
  if (error.line != 0) place += fmt::format(":{}", error.line);
  if (error.column != 0) place += fmt::format(":{}", error.column);
  return fmt::format("{}: {}", place, error.message);
}

}  // namespace refute
