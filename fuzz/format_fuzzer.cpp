// The input is a format, a zero byte and a text. A format must accept what it generates, and must
// outline what it accepts without losing anything. Mutations must work on any such outline.
#include "fuzz/outline_check.h"
#include "fuzz/target.h"
#include "gen/format/format.h"
#include "gen/mutate/mutate.h"

namespace refute::fuzz {
namespace {

// A mutation may give any text, so only the sanitizers judge this.
void mutate_a_few_times(const Format& format, const Outline& outline, Random& random) {
  const Outliner outliner = [&](std::string_view input) { return format.outline(input); };
  const Dictionary dictionary = {{7}, {"ab"}};
  MutationContext context(outline, dictionary);
  context.donor = &outline;
  context.most_tokens = 60;
  for (int i = 0; i < (kIsFuzzing ? 6 : 300); ++i) mutate(context, outliner, random);
  enlarge(context, random);
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute;
  const std::string_view text = fuzz::as_text(data, size);
  const std::string_view description = text.substr(0, text.find('\0'));
  const auto parsed = Format::parse(description);
  if (const auto* error = std::get_if<InputError>(&parsed)) {
    fuzz::require(error->line > 0 && error->column > 0, "a refusal has a place");
    return 0;
  }
  const Format& format = std::get<Format>(parsed);
  const std::string_view input = text.substr(std::min(size, description.size() + 1));
  const std::optional<Outline> outline = format.outline(input);
  fuzz::require(outline.has_value() != format.check(input).has_value(),
                "valid inputs have outlines");
  if (outline) fuzz::check_outline(*outline, input);

  // A format may rightly ask for megabytes, which would only slow the fuzzer down.
  if (format.least_bytes() > 2000) return 0;
  Random random(size);
  const Generated made = format.generate(random, {1 + size % 9, size % 5 == 0});
  fuzz::require(made.input.has_value() == made.obstacle.empty(), "giving up names a rule");
  if (!made.input) return 0;
  fuzz::require(!format.check(*made.input), "a generated input is valid");
  const Outline of_made = format.outline(*made.input).value();
  fuzz::check_outline(of_made, *made.input);
  fuzz::mutate_a_few_times(format, of_made, random);
  return 0;
}
