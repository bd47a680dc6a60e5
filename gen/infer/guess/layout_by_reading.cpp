#include "gen/infer/guess/layout_by_reading.h"

#include <set>
#include <utility>

#include "gen/infer/draft/rival_layouts.h"

namespace refute::inference {
namespace {

constexpr int kExactReadingsWanted = 8;
constexpr int kFewExactReadings = 3;
constexpr int kTriesPerLayout = 24;
// Each may have cost a whole time limit.
constexpr int kMostUnknownReadings = 24;

class ReadingTest {
 public:
  explicit ReadingTest(const ReadsInput& reads) : reads_(reads) {}

  // How many inputs were read exactly. Nothing if one was not.
  std::optional<int> exact_readings(const Draft& draft) {
    const std::optional<Format> format = with_varied_numbers(draft, 2).parse();
    std::set<std::string> asked;
    int exact = 0;
    for (int i = 0; format && i < kTriesPerLayout && has_budget(); ++i) {
      Random random(1, i);
      const std::optional<std::string> input = format->generate(random, {.cap = kCap}).input;
      if (!input || !asked.insert(*input).second) continue;
      const Reading reading = reads_(*input);
      if (reading == Reading::too_little || reading == Reading::too_much) return std::nullopt;
      if (reading == Reading::unknown) ++unknown_;
      if (reading == Reading::exact && ++exact == kExactReadingsWanted) break;
    }
    return exact;
  }

  bool has_budget() const { return unknown_ < kMostUnknownReadings; }

 private:
  static constexpr std::uint64_t kCap = 40;

  const ReadsInput& reads_;
  int unknown_ = 0;
};

}  // namespace

std::optional<Draft> correct_layout(const Draft& chosen, std::span<const std::string> samples,
                                    const ReadsInput& reads) {
  if (!may_fit_by_chance(samples)) return std::nullopt;
  ReadingTest test(reads);
  if (test.exact_readings(chosen)) return std::nullopt;
  // The reference may crash on most inputs of the right layout, because of an unknown rule.
  std::optional<Draft> likely;
  for (bool is_simplest = true; const InferredFormat& rival : learn_rivals(samples)) {
    if (!test.has_budget()) break;
    const std::optional<int> exact = test.exact_readings(rival.draft);
    if (exact == kExactReadingsWanted) return rival.draft;
    const int wanted = std::exchange(is_simplest, false) ? 0 : kFewExactReadings;
    if (!likely && exact >= wanted) likely = rival.draft;
  }
  return likely;
}

}  // namespace refute::inference
