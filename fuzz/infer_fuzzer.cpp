// The input is examples separated by "|". What is learned from them must fit them.
#include "fuzz/outline_check.h"
#include "fuzz/target.h"
#include "gen/format/format.h"
#include "gen/infer/infer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute;
  std::vector<std::string> examples(1);
  for (const char letter : fuzz::as_text(data, size)) {
    if (letter == '|') examples.emplace_back();
    if (letter != '|') examples.back() += letter;
  }
  if (const std::optional<std::string> text = infer_format(examples)) {
    const auto parsed = Format::parse(*text);
    fuzz::require(std::holds_alternative<Format>(parsed), "a learned format parses");
    for (const std::string& example : examples) {
      fuzz::require(!std::get<Format>(parsed).check(example), "it accepts every example");
    }
  }
  const Learned learned = learn_structure(examples);
  fuzz::require(!learned.is_plausible || learned.is_plausible(examples[0]),
                "the first example is plausible");
  for (const Outliner& outliner : learned.outliners) {
    const std::optional<Outline> outline = outliner(examples[0]);
    fuzz::require(outline.has_value(), "every outliner fits the first example");
    fuzz::check_outline(*outline, examples[0]);
  }
  return 0;
}
