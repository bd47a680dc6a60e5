#include "gen/infer/guess/layout_by_reading.h"

#include <set>

#include "gen/infer/draft/rival_layouts.h"

namespace refute::inference {
namespace {

constexpr int kExactReadingsWanted = 8;
constexpr int kTriesPerLayout = 24;
// Each may have cost a whole time limit.
constexpr int kMostUnknownReadings = 24;

class ReadingTest {
 public:
  explicit ReadingTest(const ReadsInput& reads) : reads_(reads) {}

  // Exact if many inputs were read exactly. One input that was not decides at once.
  Reading of(const Draft& draft) {
    const std::optional<Format> format = with_varied_numbers(draft, 2).parse();
    std::set<std::string> asked;
    int exact = 0;
    for (int i = 0; format && i < kTriesPerLayout && has_budget(); ++i) {
      Random random(1, i);
      const std::optional<std::string> input = format->generate(random, {.cap = kCap}).input;
      if (!input || !asked.insert(*input).second) continue;
      const Reading reading = reads_(*input);
      if (reading == Reading::too_little || reading == Reading::too_much) return reading;
      if (reading == Reading::unknown) ++unknown_;
      if (reading == Reading::exact && ++exact == kExactReadingsWanted) return reading;
    }
    return Reading::unknown;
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
  const Reading reading = test.of(chosen);
  if (reading == Reading::exact || reading == Reading::unknown) return std::nullopt;
  for (const InferredFormat& rival : learn_rivals(samples)) {
    if (!test.has_budget()) break;
    if (test.of(rival.draft) == Reading::exact) return rival.draft;
  }
  return std::nullopt;
}

}  // namespace refute::inference
