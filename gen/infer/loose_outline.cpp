// The outline of a text that no format fits. Any line and any word may be deleted. If a number
// equals the length of what follows it, we assume that it is the count.
#include <algorithm>
#include <unordered_map>

#include "gen/format/decimal.h"
#include "gen/infer/infer.h"
#include "gen/infer/layout/lines.h"
#include "gen/outline_builder.h"

namespace refute {
namespace {

using inference::Line, inference::Lines, inference::SplitText, inference::Word;
using Slice = std::vector<TokenId>;

constexpr std::size_t kMaxHeaderWords = 4;

class LooseOutliner : OutlineBuilder {
 public:
  explicit LooseOutliner(Lines lines) : lines_(lines), same_width_(lines.size() + 1) {
    outline.fields = {{"number"}, {"word"}};
    for (std::size_t i = lines.size(); i-- > 0;) {
      same_width_[i] = i + 1 < lines.size() && lines[i].size() == lines[i + 1].size()
                           ? same_width_[i + 1] + 1
                           : 1;
    }
  }

  Outline mark() {
    std::vector<Slice> lines;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const TokenId start = next_token();
      add_line(i);
      lines.push_back(since(start));
    }
    for (const auto& [count, first, size] : blocks_)
      add_slices(count, std::span(lines).subspan(first, size));
    add_slices(std::nullopt, lines);
    return finish();
  }

 private:
  struct Block {
    TokenId count;
    std::size_t first;
    std::size_t size;
  };

  Slice since(TokenId start) const {
    Slice slice;
    while (start < next_token()) slice.push_back(start++);
    return slice;
  }

  std::optional<TokenId> count_of(std::size_t size) const {
    const auto found = headers_.find(static_cast<std::int64_t>(size));
    return found != headers_.end() ? std::optional(found->second) : std::nullopt;
  }

  // Everything that one number counts is one axis.
  void add_slices(std::optional<TokenId> count, std::span<const Slice> slices) {
    std::size_t index = outline.axes.size();
    if (count) index = axes_.try_emplace(*count, index).first->second;
    if (index == outline.axes.size()) {
      add_axis({.counts = count ? Slice{*count} : Slice(),
                .min_size = 1,
                .slices = std::vector<Slice>(slices.size())});
    }
    std::vector<Slice>& all = outline.axes[index].slices;
    for (std::size_t i = 0; i < slices.size(); ++i)
      all[i].insert(all[i].end(), slices[i].begin(), slices[i].end());
  }

  void add_word(const Word& word) {
    const std::optional<TokenId> length =
        word.text.size() > 3 || !word.number ? count_of(word.text.size()) : std::nullopt;
    const bool is_plain =
        std::ranges::all_of(word.text, [](char c) { return c > ' ' && c <= '~'; });
    const bool is_real =
        format::parse_scaled(word.text, format::count_decimals(word.text)).has_value();
    if (word.number && !length) {
      add({std::string(word.text), TokenKind::integer});
    } else if (!is_plain || (is_real && !length)) {
      add({std::string(word.text), TokenKind::other, 1});
    } else {
      std::vector<Slice> letters;
      for (const TokenId letter : since(add_letters(word.text, 1))) letters.push_back({letter});
      if (letters.size() > 1) add_slices(length, letters);
    }
  }

  void add_line(std::size_t index) {
    const Line line = lines_[index];
    std::vector<Slice> words;
    for (const Word& word : line) {
      const TokenId start = next_token();
      add_word(word);
      words.push_back(since(start));
    }
    add_line_end();

    const auto is_number = [&](std::size_t i) {
      return outline.tokens[words[i][0]].kind == TokenKind::integer;
    };
    const bool in_block = !blocks_.empty() && blocks_.back().first <= index && index < block_end_;
    const bool is_record = in_block || (index > 0 && same_width_[index - 1] > 2);
    if (const auto count = count_of(line.size());
        count && line.size() > (is_record ? kMaxHeaderWords : 1)) {
      add_slices(count, words);
    } else if (line.size() > 2 && is_number(0) && line[0].number == std::ssize(line) - 1) {
      add_slices(words[0][0], std::span(words).subspan(1));
    } else if (line.size() > (is_record ? kMaxHeaderWords : 1)) {
      add_slices(std::nullopt, words);
    }
    for (std::size_t i = 0; i < line.size() && line.size() <= kMaxHeaderWords && !is_record; ++i) {
      if (!is_number(i) || line[i].number < 2) continue;
      headers_[*line[i].number] = words[i][0];
      find_block(words[i][0], index, static_cast<std::size_t>(*line[i].number));
    }
  }

  // Lines of one width, or all that are left, starting soon after the count.
  void find_block(TokenId count, std::size_t header, std::size_t size) {
    for (std::size_t first = std::max(header + 1, block_end_), tries = 0;
         tries < 3 && first < lines_.size(); ++first, ++tries) {
      if (same_width_[first] != size && lines_.size() - first != size) continue;
      blocks_.push_back({count, first, size});
      block_end_ = first + size;
      return;
    }
  }

  Lines lines_;
  std::vector<std::size_t> same_width_;  // how many lines from each one on have its width
  std::unordered_map<std::int64_t, TokenId> headers_;  // the latest with each value
  std::unordered_map<TokenId, std::size_t> axes_;
  std::vector<Block> blocks_;
  std::size_t block_end_ = 0;
};

}  // namespace

Outline outline_loosely(std::string_view input) {
  const SplitText text(input);
  return LooseOutliner(text.lines()).mark();
}

}  // namespace refute
