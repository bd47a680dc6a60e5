#include "driver/report/terminal_facts.h"

#include <algorithm>

namespace refute {

Block facts_block(const std::vector<Fact>& facts, const Style& style) {
  constexpr std::size_t kLabelColumns = 9;
  std::size_t margin = kLabelColumns;
  for (const Fact& fact : facts) margin = std::max(margin, fact.label.size() + 2);
  const std::size_t room = std::max(style.width, 2 * margin) - margin;
  Block lines;
  for (const Fact& fact : facts) {
    const Ink ink = fact.kind == Fact::Kind::warning ? Ink::yellow : Ink::bold;
    append(lines, hanging(padded(style.paint(ink, fact.label), margin),
                          fact.kind == Fact::Kind::verbatim ? lines_of(fact.text)
                                                            : wrapped(fact.text, room)));
  }
  return lines;
}

}  // namespace refute
