#include "driver/judge/validation.h"

#include <fmt/core.h>

#include <csignal>

#include "driver/core/strings.h"
#include "driver/judge/ending.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr int kIcpcValid = 42;

// No byte order mark, no blanks at the ends of lines, and one "\n" after the last line.
std::string with_clean_line_ends(std::string_view text) {
  std::string clean;
  for (std::string_view rest = trim_end(without_bom(text)); !rest.empty();) {
    clean.append(trim_end(take_line(rest))) += '\n';
  }
  return clean;
}

// Also single spaces between words, and no blank lines.
std::string with_clean_gaps(std::string_view text) {
  std::string clean;
  for (std::string_view rest = without_bom(text); !rest.empty();) {
    const std::string line = with_single_spaces(take_line(rest));
    if (!line.empty()) clean.append(line) += '\n';
  }
  return clean;
}

// After a count of 0, a blank last line may be the empty list that a program reads.
bool may_end_in_empty_list(std::string_view text) {
  const std::string_view content = trim_end(text);
  const std::string_view ending = text.substr(content.size());
  const std::string last_line = fmt::format(" {} ", content.substr(content.rfind('\n') + 1));
  return std::ranges::count(ending, '\n') >= 2 && contains(last_line, " 0 ");
}

// Validators tend to say "line 3" somewhere in their message.
std::size_t line_named_in(std::string_view message) {
  const std::size_t at = std::min(message.find("stdin, line "), message.find("line "));
  if (at == std::string_view::npos || contains(message, "Traceback")) return 0;
  message.remove_prefix(message.find("line ", at) + 5);
  return parse_number<std::size_t>(message.substr(0, message.find_first_not_of("0123456789")))
      .value_or(0);
}

std::optional<InputError> read_verdict(const Helper& validator, const Outcome& outcome,
                                       const Limits& limits, const std::string& input) {
  const int valid = validator.convention == Convention::icpc ? kIcpcValid : 0;
  if (outcome.ending == Ending::exited && outcome.code == valid) return std::nullopt;
  // A failed assert is how many validators say no.
  const bool aborted = outcome.ending == Ending::signalled && outcome.code == SIGABRT;
  if (outcome.ending != Ending::exited && !aborted) {
    throw helper_fault(Culprit::validator, validator.program, describe_ending(outcome, limits),
                       outcome.errors, input);
  }
  std::string_view said = trim_end(outcome.errors.empty() ? outcome.output : outcome.errors);
  if (said.starts_with("FAIL ")) said.remove_prefix(5);
  if (said.empty()) {
    return InputError{
        .message = fmt::format("{} {}", validator.program.name, describe_ending(outcome, limits))};
  }
  return InputError{.line = line_named_in(said), .message = std::string(said)};
}

}  // namespace

Validation::Validation(const Problem& problem) : problem_(problem) {
  for (const Helper& validator : problem.validators) runners_.push_back(validator.program.fast());
}

std::vector<std::optional<InputError>> Validation::check(std::span<const std::string> inputs) {
  std::vector<std::optional<InputError>> errors(inputs.size());
  for (std::size_t i = 0; problem_.rules && i < inputs.size(); ++i) {
    errors[i] = problem_.rules(inputs[i]);
  }
  for (std::size_t v = 0; v < runners_.size(); ++v) {
    const Helper& validator = problem_.validators[v];
    std::vector<Job> jobs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!errors[i]) jobs.push_back({validator.arguments, inputs[i]});
    }
    const std::vector<Outcome> outcomes = runners_[v]->run_all(jobs, problem_.helper_limits);
    for (std::size_t i = 0, next = 0; i < inputs.size(); ++i) {
      if (errors[i]) continue;
      errors[i] = read_verdict(validator, outcomes[next++], problem_.helper_limits, inputs[i]);
    }
  }
  return errors;
}

std::optional<InputError> Validation::mend(std::string& input) {
  std::string lines = with_clean_line_ends(input);
  std::array versions = {lines, lines + "\n", with_clean_gaps(input)};
  const std::vector<std::optional<InputError>> errors = check(versions);
  for (std::size_t i = 0; i < versions.size(); ++i) {
    if (errors[i]) continue;
    input = std::move(versions[i]);
    return std::nullopt;
  }
  // The first keeps the file's line numbers, but its complaint may be only about a gap.
  const bool only_gaps = contains(errors.front()->message, "xpected");
  return only_gaps ? errors.back() : errors.front();
}

std::optional<InputError> Validation::admit(std::string& input) {
  if (problem_.rules) {
    if (std::optional<InputError> error = problem_.rules(input)) return error;
    if (const std::optional<Outline> outline = problem_.outline(input)) input = render(*outline);
  } else if (runners_.empty()) {
    input = with_clean_line_ends(input) + (may_end_in_empty_list(input) ? "\n" : "");
  } else {
    input = replace_all(std::move(input), "\r\n", "\n");
  }
  return check_one(input) ? mend(input) : std::nullopt;
}

std::string describe(const InputError& error, const std::string& file) {
  std::string place = file;
  if (error.line != 0) place += fmt::format(":{}", error.line);
  if (error.column != 0) place += fmt::format(":{}", error.column);
  return fmt::format("{}: {}", place, error.message);
}

}  // namespace refute
