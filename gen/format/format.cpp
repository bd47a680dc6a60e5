#include "gen/format/format.h"

#include "gen/format/generator.h"
#include "gen/format/reader.h"
#include "gen/text.h"

namespace refute {

std::variant<Format, InputError> Format::parse(std::string_view text) {
  constexpr std::size_t kMaxFormatBytes = 64 << 10;
  if (text.size() > kMaxFormatBytes) return InputError{1, 1, "a format may have at most 64 KiB"};
  try {
    const format::Syntax file = format::parse_syntax(without_bom(text));
    return Format(std::make_shared<const format::Model>(format::build_model(file)));
  } catch (const format::Refusal& refusal) {
    return refusal.error;
  }
}

std::optional<InputError> Format::check(std::string_view input) const {
  format::Listener nobody;
  return format::read_input(*model_, input, nobody);
}

std::optional<Outline> Format::outline(std::string_view input) const {
  return format::outline_input(*model_, input);
}

Generated Format::generate(Random& random, Size size) const {
  return format::generate_input(*model_, random, size);
}

std::size_t Format::least_bytes() const { return model_->least_bytes; }

}  // namespace refute
