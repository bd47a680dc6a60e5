#include "driver/search/numbered_cases.h"

#include <algorithm>

#include "gen/random.h"

namespace refute {
namespace {

constexpr std::uint64_t kLargestNumberedCap = 200'000;
constexpr std::uint64_t kSizeStream = 0x73697a65;
constexpr std::uint64_t kAuditStream = 0x6175646974;

std::uint64_t random_cap(Random& random) {
  if (random.chance(0.62)) return random.between<std::uint64_t>(2, 11);
  if (random.chance(0.8)) return random.between<std::uint64_t>(12, 40);
  // Each doubling is a little more than half as likely, so large cases get their share of the time.
  std::uint64_t floor = 40;
  while (floor < kLargestNumberedCap && random.chance(0.6)) floor *= 2;
  return random.between(floor, 2 * floor);
}

}  // namespace

CaseId numbered_case(std::uint64_t seed, std::uint64_t number) {
  Random random(seed ^ kSizeStream, number);
  const std::uint64_t early = std::min<std::uint64_t>(number, 10'000);
  const std::uint64_t ceiling = std::min(kLargestNumberedCap, 3 + early / 8 + early * early / 400);
  return {seed, number, {.cap = std::min(ceiling, random_cap(random))}};
}

bool is_audited(const CaseId& id) {
  const std::uint64_t one_in = std::clamp<std::uint64_t>(id.number / 24, 1, 4096);
  return Random(id.seed ^ kAuditStream, id.number).below(one_in) == 0;
}

}  // namespace refute
