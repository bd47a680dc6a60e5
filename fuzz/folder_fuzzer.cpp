// Any bytes as what a plain folder holds: the name of a file, and the tests that CPH saved.
#include "driver/core/files.h"
#include "driver/problem/package/cph.h"
#include "driver/problem/package/usual_names.h"
#include "fuzz/target.h"

namespace refute::fuzz {
namespace {

void read_as_name(std::string_view name) {
  const std::string words = folded(name);
  require(folded(words) == words, "folding twice changes nothing");
  require(words.starts_with(label_of(words)), "a label starts its name");
  if (const auto role = read_role_name(name))
    require(folded(role->problem) == role->problem, "the name of the problem is folded");
  if (const auto stem = stem_of_input(std::string(name)))
    require(folded(*stem) == *stem, "the stem of an input is folded");
  for (const std::string& answer : answer_names(std::string(name)))
    require(answer != name, "an input is not its own answer");
}

void read_as_cph(std::string_view text) {
  try {
    for (const CphTest& test : parse_cph(text, "a.prob"))
      require(!test.input.empty() || !test.answer.empty(), "an empty test is left out");
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("a.prob"), "the message names the file");
  }
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  refute::fuzz::read_as_name(refute::fuzz::as_text(data, size));
  refute::fuzz::read_as_cph(refute::fuzz::as_text(data, size));
  return 0;
}
