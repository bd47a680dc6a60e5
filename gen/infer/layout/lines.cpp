#include "gen/infer/layout/lines.h"

#include <utility>

#include "gen/format/decimal.h"
#include "gen/text.h"

namespace refute::inference {

SplitText::SplitText(std::string_view text) {
  text = without_bom(text);
  words_.reserve(count_tokens(text));
  for (bool was_blank = false; !text.empty();) {
    std::string_view line = take_line(text);
    const std::size_t first = words_.size();
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      words_.push_back(
          {word, format::is_integer(word) ? parse_number<std::int64_t>(word) : std::nullopt});
    }
    const bool follows_blank_line = std::exchange(was_blank, words_.size() == first);
    if (was_blank) continue;
    words_[first].follows_blank_line = follows_blank_line;
    lines_.push_back(Line(words_).subspan(first));
  }
}

}  // namespace refute::inference
