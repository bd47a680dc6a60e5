// Validators with a rule that formats lack, and that nearly all generated inputs break.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <iterator>
#include <regex>
#include <sstream>

#include "gen/infer/probe/loosening.h"
#include "gen/infer/probe/prober.h"
#include "tests/gen/infer/examples.h"

namespace refute {
namespace {

using Numbers = std::vector<std::int64_t>;

AcceptsInputs validator_with(std::string_view format,
                             const std::function<bool(const std::string&)>& keeps_rule) {
  return [plain = validator_of(format), keeps_rule](std::span<const std::string> inputs) {
    std::vector<bool> answers = plain(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i)
      answers[i] = answers[i] && keeps_rule(inputs[i]);
    return answers;
  };
}

Numbers numbers_in(const std::string& input) {
  std::istringstream words(input);
  return {std::istream_iterator<std::int64_t>(words), {}};
}

// After the count, each number differs from the one before it by exactly 1.
bool takes_single_steps(const std::string& input) {
  const Numbers a = numbers_in(input);
  return std::adjacent_find(a.begin() + 1, a.end(), [](std::int64_t x, std::int64_t y) {
           return std::abs(x - y) != 1;
         }) == a.end();
}

TEST(ProbingByEdits, GrowsAListThatNoGeneratedInputCanGrow) {
  const AcceptsInputs accepts = validator_with("n in 1..1000\nn of a in 1..99", takes_single_steps);
  const ProbedFormat probed = probe_format(Examples{"4\n5 6 5 4\n"}, accepts).value();
  const Format found = parsed(probed.text);
  std::int64_t longest = 0;
  for (const std::string& input : probed.rare_inputs) {
    EXPECT_FALSE(found.check(input)) << probed.text << input;
    longest = std::max(longest, numbers_in(input).front());
  }
  EXPECT_THAT(accepts(probed.rare_inputs), testing::Each(true));
  EXPECT_GE(longest, 30);
  EXPECT_TRUE(probed.has_unknown_rule);
}

TEST(ProbingByEdits, FindsValuesThatLieFarApart) {
  const auto is_square = [](const std::string& input) {
    const double root = std::sqrt(numbers_in(input).front());
    return root == std::floor(root);
  };
  const std::string probed =
      probe_format(Examples{"49\n"}, validator_with("a in 1..1e6", is_square)).value().text;
  for (const char* square : {"4\n", "10000\n"})
    EXPECT_FALSE(parsed(probed).check(square)) << probed;
}

TEST(ProbingByEdits, TakesAFewExpressionsForNoFixedList) {
  const auto is_expression = [pattern =
                                  std::regex("[0-9]+\\n(!*[01]!*\\n)+")](const std::string& input) {
    return input.size() < 2000 && std::regex_match(input, pattern);
  };
  const auto accepts = validator_with("n in 1..20\nrepeat n: s in [!01]{1..20}", is_expression);
  const std::string probed =
      probe_format(Examples{"6\n0!\n1!\n!0\n!1\n!!0!!\n!!1!!\n"}, accepts).value().text;
  EXPECT_FALSE(parsed(probed).check("2\n0\n!!!!1!!!!\n")) << probed;
}

TEST(ProbingByEdits, TellsWhichOfTwoEqualNumbersCountsTheLastList) {
  const auto accepts = validator_of(
      "n in 1..50\nm in 1..50\nrepeat n, symmetric, diagonal 0: n of a in 0..1\nm of b in 1..n");
  const std::string probed =
      probe_format(Examples{"3\n3\n0 1 0\n1 0 1\n0 1 0\n1 2 3\n"}, accepts).value().text;
  EXPECT_FALSE(parsed(probed).check("2\n5\n0 1\n1 0\n1 2 2 1 1\n")) << probed;
}

TEST(ProbingByEdits, FindsNothingBeyondATrueFormat) {
  const std::string truth = "n in 2..30\nn of a in -5..20, distinct\ns in [a-f]{1..9}\n";
  const ProbedFormat probed = probe_format(outputs_of(truth, 60), validator_of(truth)).value();
  EXPECT_THAT(probed.rare_inputs, testing::IsEmpty());
  EXPECT_FALSE(probed.has_unknown_rule);
}

TEST(ProbingByEdits, StaysWithinTheLimitsThatRefuteHasSetItself) {
  const auto accepts = validator_with(
      "n in 1..1000\nn of a in 1..99\nk in -2147483648..2147483647\ns in [!-~]{2}",
      [](const std::string& input) {
        return takes_single_steps(input.substr(0, input.find('\n', input.find('\n') + 1)));
      });
  const ProbedFormat probed = probe_format(Examples{"4\n5 6 5 4\n77\nab\n"}, accepts).value();
  ASSERT_THAT(probed.rare_inputs, testing::Not(testing::IsEmpty())) << probed.text;
  EXPECT_THAT(probed.text, testing::AllOf(testing::HasSubstr(" in 1..1e9"),
                                          testing::HasSubstr("s in [a-z]{2}")));
}

// Two tiny samples often fit a wrong layout, which the edits must cope with too.
TEST(ProbingByEdits, KeepsTheSamplesAndGivesOnlyValidInputs) {
  for (const char* text : {"n in 4..6, m in 5..6\ngraph n with m edges, simple, connected",
                           "n in 2..6\ntree n, w in 1..3\nk in index n",
                           "n in 1..4, m in 1..4\nrepeat n: s in [#.]{m}\ncount \"#\" in s = 1",
                           "repeat 1..3 until \"0\":\n n in 1..4\n n of a in 1..9, increasing"}) {
    const Format truth = parsed(text);
    for (int seed = 0; seed < 8; ++seed) {
      Random random(seed);
      const Examples samples = {truth.generate(random, {3}).input.value(),
                                truth.generate(random, {6}).input.value()};
      const ProbedFormat probed = probe_format(samples, validator_of(text)).value();
      EXPECT_THAT(validator_of(probed.text)(samples), testing::Each(true)) << probed.text;
      EXPECT_THAT(validator_of(text)(probed.rare_inputs), testing::Each(true)) << text;
    }
  }
}

TEST(ProbingByEdits, LeavesOutADraftWithMoreThan60Values) {
  const auto edits_of = [](int values) {
    inference::Draft draft;
    Examples sample(1);
    for (int i = 0; i < values; ++i) {
      const std::string name = "a" + std::to_string(i);
      draft.pieces.push_back({.domain = {{.name = name, .range = {1, 2}, .key = name}}});
      draft.pieces.push_back({"\n"});
      sample[0] += "2\n";
    }
    const AcceptsInputs accepts = [&](std::span<const std::string> inputs) {
      std::vector<bool> answers;
      for (const std::string& input : inputs) answers.push_back(input == "3" + sample[0].substr(1));
      return answers;
    };
    inference::Prober prober(sample, accepts);
    return widen_by_edits(draft, prober);
  };
  EXPECT_THAT(edits_of(60), testing::Not(testing::IsEmpty()));
  EXPECT_THAT(edits_of(61), testing::IsEmpty());
}

TEST(Loosening, ChangesOnlyWhatAnInputBreaks) {
  const Examples examples = outputs_of("n in 3..5\nn of a in 1..n, sorted\ns in [ab]{2..4}", 60);
  const auto loosened = [&](const std::string& input) {
    inference::Draft draft = inference::learn(examples, inference::Fit::narrowest).value().draft;
    loosen_to_fit(draft, input);
    return draft.text();
  };
  EXPECT_EQ(loosened("3\n1 1 2\nab\n"), "n in 3..5\nn of a in index n, sorted\ns in [ab]{2..4}\n");
  EXPECT_EQ(loosened("2\n2 1\nab\n"), "n in 2..5\nn of a in index n\ns in [ab]{2..4}\n");
  EXPECT_EQ(loosened("3\n1 1 4\nab\n"), "n in 3..5\nn of a in 1..5, sorted\ns in [ab]{2..4}\n");
  EXPECT_EQ(loosened("3\n1 1 2\nabzabab\n"),
            "n in 3..5\nn of a in index n, sorted\ns in [abz]{2..7}\n");
}

}  // namespace
}  // namespace refute
