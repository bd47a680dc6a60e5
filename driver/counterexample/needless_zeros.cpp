#include "driver/counterexample/needless_zeros.h"

#include <algorithm>

#include "driver/search/input_model.h"
#include "gen/text.h"

namespace refute {
namespace {

// Values that must differ, or keep their order, can only rise together.
enum class Raised { zeros, all };

// Nothing if the field has no 0.
std::optional<std::string> with_raised(Outline outline, std::string_view field, Raised raised) {
  bool has_zero = false;
  for (Token& token : outline.tokens) {
    if (token.kind != TokenKind::integer || outline.fields[token.field].name != field) continue;
    const std::int64_t value = *parse_number<std::int64_t>(token.text);
    has_zero |= value == 0;
    if (value == 0 || (raised == Raised::all && value < token.high))
      token.text = std::to_string(value + 1);
  }
  return has_zero ? std::optional(render(outline)) : std::nullopt;
}

}  // namespace

std::string without_needless_zeros(std::string input, const Format& format,
                                   std::span<const std::string> samples,
                                   const std::function<bool(const std::string&)>& fails) {
  for (const ObservedRange& field : measure_all(format, samples)) {
    for (const Raised raised : {Raised::zeros, Raised::all}) {
      std::optional<Outline> outline = field.least > 0 ? format.outline(input) : std::nullopt;
      const auto changed =
          outline ? with_raised(std::move(*outline), field.name, raised) : std::nullopt;
      if (changed && !format.check(*changed) && fails(*changed)) input = *changed;
    }
  }
  return input;
}

}  // namespace refute
