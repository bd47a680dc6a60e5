#include <gtest/gtest.h>

#include "gen/shrink/shrink.h"
#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

std::string repeated(std::string_view piece, std::size_t times) {
  std::string text;
  for (; times > 0; --times) text += piece;
  return text;
}

TEST(HugeInput, IsCutBeforeItIsOutlined) {
  const std::string word(100, 'a');
  const std::string words = repeated(word + " ", 6000) + "z " + repeated(word + " ", 6000);
  const std::string letters = repeated(word, 6000) + "z" + repeated(word, 6000);
  for (const auto& [text, start] : std::vector<std::pair<std::string, std::string>>{
           {"n in 1..1e6\nn of s in [a-z]{1..100}\ni in index n", "12001\n" + words + "\n12001\n"},
           {"1..1e6 of s in [a-z]{1..100}", words},
           {"n in 1..1e7\ns in [a-z]{n}", "1200001\n" + letters},
           {"s in [a-z]{1..1e7}", letters}}) {
    const Format format = parsed(text);
    std::size_t outlined = 0;
    const auto outline = [&](std::string_view input) {
      outlined = input.size();
      return std::optional<Outline>();
    };
    const auto try_inputs = [&](std::span<const std::string> inputs) {
      EXPECT_FALSE(format.check(inputs[0])) << text;
      return std::vector{inputs[0].find('z') == std::string::npos ? Trial::passes : Trial::fails};
    };
    shrink({.starts = {start},
            .outliners = {outline},
            .try_inputs = try_inputs,
            .cut_coarsely = std::bind_front(&Format::cut_coarsely, format),
            .should_stop = [&] { return outlined > 0; }});
    EXPECT_GT(outlined, 0) << text;
    EXPECT_LT(outlined, 1 << 20) << text;
  }
}

}  // namespace
}  // namespace refute
