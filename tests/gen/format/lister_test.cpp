#include "gen/format/lister.h"

#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "tests/gen/format/parsed.h"

namespace refute {
namespace {

using Inputs = std::vector<std::string>;

Inputs take_inputs(InputLister& lister, std::size_t most) {
  Inputs inputs;
  while (inputs.size() < most) {
    const std::optional<std::string> input = lister.next();
    if (!input) break;
    inputs.push_back(*input);
  }
  return inputs;
}

Inputs first_inputs(std::string_view format, std::size_t count) {
  InputLister lister(parsed(format));
  return take_inputs(lister, count);
}

// Checks that the list is complete and has no repeats. Blank lines are left out of the result.
std::set<std::string> all_listed(const Format& format) {
  InputLister lister(format);
  std::set<std::string> inputs;
  while (std::optional<std::string> input = lister.next()) {
    EXPECT_FALSE(format.check(*input)) << *input;
    for (std::size_t at; (at = input->find("\n\n")) != std::string::npos;) input->erase(at, 1);
    EXPECT_TRUE(inputs.insert(*input).second) << *input;
  }
  EXPECT_TRUE(lister.has_listed_all());
  return inputs;
}

// Tries every text of up to `words_left` more words, with every way to break it into lines.
void find_valid_texts(const Format& format, const Inputs& words, int words_left,
                      const std::string& start, std::set<std::string>& valid) {
  for (const std::string& word : words) {
    const std::string text = start + word;
    if (!format.check(text)) valid.insert(text + "\n");
    if (words_left == 1) continue;
    for (const char* gap : {" ", "\n"}) {
      // More words cannot cure a word that was not expected.
      const std::optional<InputError> error = format.check(text + gap);
      const bool wants_more = !error || error->message.find("found `") == std::string::npos;
      if (wants_more) find_valid_texts(format, words, words_left - 1, text + gap, valid);
    }
  }
}

TEST(Lister, StartsWithTheSimplest) {
  EXPECT_EQ(first_inputs("n in 1..1e6", 3), (Inputs{"1\n", "2\n", "3\n"}));
  EXPECT_EQ(first_inputs("n in -1..3", 9), (Inputs{"0\n", "1\n", "-1\n", "2\n", "3\n"}));
  EXPECT_EQ(first_inputs("x in 0.0..9.9", 2), (Inputs{"0.0\n", "0.1\n"}));
  EXPECT_EQ(first_inputs("s in [a-z]{1..99}", 7),
            (Inputs{"a\n", "b\n", "aa\n", "ab\n", "ba\n", "bb\n", "c\n"}));
  EXPECT_EQ(first_inputs("T in 1..99\nrepeat T: n in 1..2", 3),
            (Inputs{"1\n1\n", "1\n2\n", "2\n1\n1\n"}));
}

TEST(Lister, AgreesWithTryingEveryText) {
  const Inputs words = {"-1", "0", "1", "2", "a", "b", "ab", "aa", "ba", "bb"};
  for (const char* text : {
           "n in 0..2\nn of a in -1..1",
           "n in 0..2, m in 1..2\nn of p in 1..m, permutation",
           "n in 1..2\nn of a in -1..2, increasing\nk in 0..n",
           "k in -1..2\n3 of a in -1..2\nsum a = k",
           "1..3 of a in 0..2, distinct",
           "repeat 0..2 until \"0\": a in 0..2",
           "repeat 1..2 until end:\n  repeat 0..1 until \"0\": a in 0..1",
           "n in 0..2\ns in [ab]{n}, c in {1, 2, 1}\ncount \"a\" in s <= 1",
           "repeat 2, one of:\n  1, x in -1..2\n  2\nsum x >= 1",
           "graph 3 with 2 edges from 0, directed, simple",
           "repeat 2, distinct: a in 0..2, b in 0..2, a + b != 2",
       }) {
    const Format format = parsed(text);
    std::set<std::string> valid;
    find_valid_texts(format, words, 4, "", valid);
    EXPECT_EQ(all_listed(format), valid) << text;
  }
}

// The lister skips what the rules exclude. The plain twin has no rules, so nothing is skipped.
TEST(Lister, SkipsNoInputThatMeetsTheRules) {
  const Inputs layouts = {
      "a in -2..3, b in 0..3\nb of c in -1..2RULE",
      "a in 0..2\nrepeat a:\n  b in 0..2\n  b of c in -1..1RULE",
      "a in 1..2, b in -1..2\nrepeat a, one of:\n  1, c in b..2RULE\n  2",
  };
  const Inputs terms = {"a", "b", "c", "a + c", "b * c", "c - b", "1", "2", "a % 2", "position"};
  const Inputs signs = {" < ", " <= ", " = ", " >= ", " > ", " != "};
  Random random(1);
  int tried = 0;
  for (int i = 0; i < 150; ++i) {
    const std::string& layout = random.pick(layouts);
    std::string rule;
    for (std::uint64_t left = 1 + random.below(2); left > 0; --left) {
      rule += ", " + random.pick(terms);
      rule += random.pick(signs);
      rule += random.pick(terms);
    }
    const auto with = [&](const std::string& rules) {
      return std::string(layout).replace(layout.find("RULE"), 4, rules);
    };
    std::string text = with(random.chance(0.5) ? rule : "");
    if (random.chance(0.6)) {
      text += "\nsum " + terms[2 + random.below(4)];
      text += signs[random.below(5)] + "a";
    }
    const auto result = Format::parse(text);
    const Format* format = std::get_if<Format>(&result);
    if (format == nullptr) continue;
    ++tried;
    std::set<std::string> valid = all_listed(parsed(with("")));
    std::erase_if(valid, [&](const std::string& input) { return format->check(input); });
    EXPECT_EQ(all_listed(*format), valid) << text;
  }
  EXPECT_GT(tried, 75);
}

TEST(Lister, FinishesSpacesOfKnownSize) {
  for (const auto& [text, size] : std::vector<std::pair<std::string, std::size_t>>{
           {"n in 1..20000, k in n..n+1", 40000},
           {"n in 1..4\ntree n", 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8},
           {"n in 1..6\nn of p in 1..n, permutation", 1 + 2 + 6 + 24 + 120 + 720},
           {"3 of a in 0..100\nsum a = 100", 101 * 102 / 2},
           {"T in 1..9\nrepeat T: x in 0..1", 1022},
           {"n in 1..1e4, n % 100 = 0", 100},
           {"s in [a ]{1..4}", 1 + 1 + 2 + 4},
           {"\"only\"", 1},
       }) {
    EXPECT_EQ(all_listed(parsed(text)).size(), size) << text;
  }
}

TEST(Lister, GivesUpWithoutClaimingAll) {
  for (const char* text :
       {"100000 of a in 1..1", "x in 0..10^30", "a in 1..1e9, a * a % 1000003 = 1000002"}) {
    InputLister lister(parsed(text));
    EXPECT_EQ(lister.next(), std::nullopt) << text;
    EXPECT_FALSE(lister.has_listed_all()) << text;
    EXPECT_EQ(lister.covered_by(100), "") << text;
  }
}

TEST(Lister, SaysWhatItHasCovered) {
  InputLister arrays(parsed("n in 1..1e5\nn of a in 1..1e9"));
  take_inputs(arrays, 400);
  EXPECT_EQ(arrays.covered_by(0), "");
  EXPECT_EQ(arrays.covered_by(339), "every input with n up to 3 and a up to 3");
  EXPECT_EQ(arrays.covered_by(340), "every input with n up to 4 and a up to 4");

  InputLister words(parsed("s in [a-z]{2..9}, x in -9..9, c in {1, 2}"));
  take_inputs(words, 800);
  EXPECT_EQ(words.covered_by(800),
            "every input with |s| up to 4, s made of [abc] and x from -1 to 1");

  InputLister hands(parsed("3 of card in 1..52, distinct"));
  take_inputs(hands, 100);
  EXPECT_EQ(hands.covered_by(8), "");
  EXPECT_EQ(hands.covered_by(27), "every input with card up to 3");

  InputLister shares(parsed("n in 1..9\nn of a in 1..100\nsum a = 100"));
  take_inputs(shares, 50);
  EXPECT_EQ(shares.covered_by(50), "");

  InputLister few(parsed("n in 1..3"));
  take_inputs(few, 9);
  EXPECT_EQ(few.covered_by(2), "every input with n up to 2");
  EXPECT_EQ(few.covered_by(3), "every valid input");
}

}  // namespace
}  // namespace refute
