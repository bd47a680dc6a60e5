// Any bytes as two outputs, split at the first '|': an unordered comparison agrees with counting,
// and hints and tracebacks can be read from them.
#include <set>

#include "driver/counterexample/hints.h"
#include "driver/counterexample/traceback.h"
#include "driver/judge/compare.h"
#include "fuzz/target.h"
#include "gen/text.h"

namespace refute::fuzz {
namespace {

std::multiset<std::string> items_of(std::string_view text, CompareMode mode) {
  std::multiset<std::string> items;
  while (!text.empty()) {
    items.insert(with_single_spaces(mode == CompareMode::unordered_lines ? take_line(text)
                                                                         : take_word(text)));
  }
  items.erase("");
  return items;
}

void check_outputs(std::string_view expected, std::string_view actual) {
  for (const CompareMode mode : {CompareMode::unordered_tokens, CompareMode::unordered_lines}) {
    const auto difference = first_difference(expected, actual, {.mode = mode});
    require(!difference == (items_of(expected, mode) == items_of(actual, mode)),
            "outputs match if they have the same items");
    require(!difference || difference->actual.offset + difference->actual.length <= actual.size(),
            "a difference lies inside the output");
  }
  require(first_difference(expected, actual, {}) || hints_on(expected, actual, {}).empty(),
          "outputs that match need no hint");
  for (const char* name : {"a.py", "Main.java"}) {
    const std::optional<Finding> finding = exception_in(actual, {.name = name});
    require(!finding || finding->line > 0, "an exception has a line");
  }
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = refute::fuzz::as_text(data, size);
  const std::size_t bar = std::min(text.find('|'), text.size());
  refute::fuzz::check_outputs(text.substr(0, bar), text.substr(std::min(bar + 1, text.size())));
  return 0;
}
