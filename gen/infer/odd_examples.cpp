#include "gen/infer/odd_examples.h"

#include <algorithm>
#include <numeric>

#include "gen/infer/columns/vagueness.h"
#include "gen/infer/draft/inferred_format.h"
#include "gen/random.h"
#include "gen/text.h"

namespace refute {
namespace inference {
namespace {

constexpr std::size_t kSubsets = 8;
constexpr std::size_t kLargestSubset = 8;

std::size_t vagueness_of(const std::optional<InferredFormat>& inferred) {
  return inferred ? vagueness(*inferred->stats) : SIZE_MAX;
}

// Sites such as Codeforces show only the first few hundred bytes of a test.
bool ends_in_dots(std::string_view example) {
  return example.size() >= 200 && trim_end(example).ends_with("...");
}

// The examples that do not have the layout of `model`.
std::vector<OddExample> find_misfits(std::span<const std::string> examples,
                                     const std::optional<InferredFormat>& model) {
  const std::optional<Format> layout = model ? layout_of(model->draft).parse() : std::nullopt;
  std::vector<OddExample> odd;
  for (std::size_t i = 0; layout && i < examples.size(); ++i) {
    if (const std::optional<InputError> error = layout->check(examples[i]))
      odd.push_back({i, error->line});
  }
  return odd;
}

std::vector<OddExample> find_cut_with_dots(std::span<const std::string> examples) {
  if (std::ranges::none_of(examples, ends_in_dots)) return {};
  std::vector<std::string> whole;
  std::ranges::remove_copy_if(examples, std::back_inserter(whole), ends_in_dots);
  std::vector<OddExample> odd = find_misfits(examples, learn(whole, Fit::bare));
  std::erase_if(odd, [&](OddExample example) { return !ends_in_dots(examples[example.position]); });
  return odd;
}

// Files that are cut short are the long ones, so the first subsets are of the short ones.
std::vector<std::string> draw_subset(std::span<const std::string> examples, std::size_t number) {
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  const std::size_t size = std::min(kLargestSubset, examples.size() / 2 + 1);
  if (number < 2) {
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(examples[i].size(), i); });
    order.resize(examples.size() / 2 + 1);
  }
  Random(1, number).shuffle(order);
  if (examples.size() == 3) order = {number % 3, (number + 1) % 3};
  std::vector<std::string> subset;
  for (const std::size_t i : std::span(order).first(size)) subset.push_back(examples[i]);
  return subset;
}

std::vector<OddExample> find_minority(std::span<const std::string> examples) {
  if (examples.size() < 3) return {};
  std::vector<OddExample> best;
  std::size_t least = vagueness_of(learn(examples, Fit::bare));
  for (std::size_t number = 0; number < kSubsets && least > 0; ++number) {
    const std::vector<std::string> subset = draw_subset(examples, number);
    const std::optional<InferredFormat> model = learn(subset, Fit::bare);
    if (vagueness_of(model) >= least) continue;
    std::vector<OddExample> odd = find_misfits(examples, model);
    const std::vector<std::string> others = without(examples, odd);
    if (odd.empty() || odd.size() >= others.size()) continue;
    // Among a few examples, a word's length may equal a number by chance.
    const std::size_t margin = others.size() < 4 * odd.size() ? 1 : 0;
    const std::size_t left = vagueness_of(learn(others, Fit::bare));
    if (left >= least - margin) continue;
    least = left;
    best = std::move(odd);
  }
  return best;
}

}  // namespace
}  // namespace inference

std::vector<OddExample> find_odd_examples(std::span<const std::string> examples) {
  std::vector<OddExample> cut = inference::find_cut_with_dots(examples);
  return cut.empty() ? inference::find_minority(examples) : cut;
}

std::vector<std::string> without(std::span<const std::string> examples,
                                 std::span<const OddExample> odd) {
  std::vector<std::string> others;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (!std::ranges::binary_search(odd, i, {}, &OddExample::position))
      others.push_back(examples[i]);
  }
  return others;
}

}  // namespace refute
