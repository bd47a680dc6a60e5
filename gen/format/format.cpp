#include "gen/format/format.h"

#include "gen/encoding.h"
#include "gen/format/pasted_text.h"
#include "gen/format/plain_text.h"
#include "gen/text.h"

namespace refute {
namespace {

std::size_t most_lines_of_a_choice(const format::Steps& steps) {
  std::size_t most = 0;
  for (const format::Step& step : steps) {
    if (step.action == format::Action::choice) most = std::max(most, step.bodies.size());
    for (const format::Steps& body : step.bodies)
      most = std::max(most, most_lines_of_a_choice(body));
  }
  return most;
}

}  // namespace

std::variant<Format, InputError> Format::parse(std::string_view text, const UpperLimits& lowered) {
  constexpr std::size_t kMaxFormatBytes = 64 << 10;
  if (text.size() > kMaxFormatBytes) return InputError{1, 1, "a format may have at most 64 KiB"};
  if (const auto mistake = line_end_mistake(text)) return InputError{1, 1, mistake->message};
  try {
    const std::string plain = format::with_plain_signs(without_bom(text));
    const format::Syntax file = format::parse_syntax(plain);
    return Format(std::make_shared<const format::Model>(format::build_model(file, lowered)));
  } catch (const format::FormatError& failure) {
    return failure.error;
  }
}

std::optional<InputError> Format::check(std::string_view input) const {
  format::Listener ignored;
  return format::read_input(*model_, input, ignored);
}

const std::vector<InputError>& Format::warnings() const { return model_->warnings; }

std::optional<InputError> Format::clean(std::string& input) const {
  format::Copier copier;
  copier.text.reserve(input.size() + 1);
  std::optional<InputError> error = format::read_input(*model_, input, copier);
  if (!error) input = std::move(copier.text);
  return error;
}

std::size_t Format::most_kinds_of_line() const { return most_lines_of_a_choice(model_->steps); }

std::size_t Format::least_bytes() const { return model_->least_bytes; }

}  // namespace refute
