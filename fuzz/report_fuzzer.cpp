// Any two outputs, separated by "|". Their reports must hold only text, and fit the terminal.
#include <algorithm>

#include "driver/report/html.h"
#include "driver/report/printable.h"
#include "driver/report/terminal.h"
#include "fuzz/target.h"
#include "gen/text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute;
  const std::string_view text = fuzz::as_text(data, size);
  const std::string_view expected = text.substr(0, text.find('|'));
  const std::string_view actual = text.substr(std::min(size, expected.size() + 1));
  Result result;
  Counterexample& found = result.counterexample.emplace();
  found.input = text;
  found.path = "a.in";
  found.judgement = {Verdict::wrong_answer, std::string(expected), std::string(actual)};
  // A difference may start at or before the first byte that differs, and have any length.
  const std::size_t same = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  const std::size_t offset = same - std::min(same, size % 2 * 40);
  found.judgement.difference = {{offset, size % 3 * 30}, {offset, size % 5 * 20}};

  const std::string report = terminal_report(result, {});
  fuzz::require(printable(report) == report, "the terminal gets no control code");
  for (std::string_view rest = report; !rest.empty();) {
    fuzz::require(columns_of(take_line(rest)) <= 80, "every line fits in 80 columns");
  }
  const std::string page = html_report(result);
  fuzz::require(page.find("<script") == page.rfind("<script"), "the page has only its own script");
  return 0;
}
