#include "driver/search/corpus.h"

#include <bit>

#include "driver/core/hash.h"
#include "gen/text.h"

namespace refute {
namespace {

// Together these keep the corpus under about 70 MB.
constexpr std::size_t kMostFeatures = 16'000;
constexpr std::size_t kLargeEntry = 2 << 10;
constexpr std::size_t kLargestEntry = 32 << 10;
constexpr std::size_t kMostBytesOfLargeEntries = 24 << 20;
constexpr std::size_t kMostOperands = 64;
constexpr std::size_t kPlaces = 1 << 18;

enum class FeatureKind : std::uint64_t {
  block,
  equal,
  distance,
  different_bits,
  magnitude,
  answer,
  answer_at_size,
  two_rare_blocks
};

std::uint64_t key_of(FeatureKind kind, std::uint64_t place, std::uint64_t value) {
  return static_cast<std::uint64_t>(kind) << 56 | place << 32 | value;
}

std::uint64_t bits_in(Wide number) {
  return std::bit_width(static_cast<std::uint64_t>(number < 0 ? -number : number));
}

// Small numbers and words stand for themselves. Other numbers count by their number of digits.
std::uint64_t kind_of_answer(std::string_view word) {
  if (const auto number = parse_number<std::int64_t>(word)) {
    return *number >= -2 && *number < 16 ? *number + 2
                                         : 32 + 2 * bits_in(*number) + (*number < 0 ? 1 : 0);
  }
  const bool is_label =
      word.size() <= 12 && word.find_first_of("0123456789") == std::string_view::npos;
  return is_label ? 256 + hash_of(word) % 251 : 512 + bits_in(word.size());
}

void for_each_feature(const Trace& trace, std::uint64_t first_place, const auto& use) {
  using enum FeatureKind;
  for (std::uint64_t place = first_place; const char count : trace.blocks()) {
    if (count != 0) use(key_of(block, place, count));
    ++place;
  }
  for (const TracedComparison& compared : trace.comparisons()) {
    const std::uint64_t place = first_place + compared.site;
    use(key_of(equal, place, count_bucket(compared.times_equal) * 4U + compared.orders));
    if (compared.most_bits > 8) use(key_of(magnitude, place, compared.most_bits));
    if (compared.orders == 0) continue;
    const Wide difference = Wide{compared.left} - compared.right;
    use(key_of(distance, place, 2 * bits_in(difference) + (difference < 0 ? 1 : 0)));
    use(key_of(different_bits, place, compared.fewest_different_bits));
  }
}

SharedEntry entry_of(const Observation& observation) {
  CorpusEntry entry = {observation.candidate.input};
  for (const Trace* trace : {&observation.result.trace, &observation.result.reference_trace}) {
    for (const TracedComparison& compared : trace->comparisons()) {
      // Operands that are one apart are mostly a loop's counter and its end.
      const bool is_telling =
          compared.orders != 0 && bits_in(Wide{compared.left} - compared.right) > 1;
      if (is_telling && entry.operands.size() < kMostOperands)
        entry.operands.emplace_back(compared.left, compared.right);
    }
  }
  return std::make_shared<const CorpusEntry>(std::move(entry));
}

}  // namespace

void Corpus::add_feature(std::uint64_t key, const Observation& observation, SharedEntry& entry) {
  std::uint16_t& place = places_[scramble(key) % kPlaces];
  const auto bytes = static_cast<std::uint32_t>(observation.candidate.input.size());
  if (place == 0) {
    if (features_.size() == kMostFeatures) return;
    features_.push_back({nullptr, UINT32_MAX});
    place = static_cast<std::uint16_t>(features_.size());
  }
  Feature& feature = features_[place - 1];
  feature.seen += feature.seen < UINT32_MAX / 2 ? 1 : 0;
  // Another input of about the same size may take the place, so that the search does not stay in
  // one spot. That happens ever more rarely, since making an entry takes time.
  const bool drifts = bytes <= feature.bytes + feature.bytes / 4 + 8 &&
                      scramble(added_ + key) % (4 + feature.seen / 64) == 0;
  if (bytes >= feature.bytes && !drifts) return;
  if (!entry) {
    entry = entry_of(observation);
    if (bytes > kLargeEntry) bytes_of_large_entries_ += bytes;
  }
  feature.entry = entry;
  feature.bytes = std::min(feature.bytes, bytes);
}

// Blocks that always run together count as one.
std::vector<std::uint64_t> Corpus::rarest_blocks(const CaseResult& result) {
  constexpr std::size_t kRarest = 4;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> rare;
  block_runs_.resize(2 * kMostTracedBlocks);
  for (std::size_t program = 0; const Trace* trace : {&result.trace, &result.reference_trace}) {
    const std::uint32_t traces = traces_.at(program) += trace->empty() ? 0 : 1;
    for (std::size_t place = program++ * kMostTracedBlocks; const char count : trace->blocks()) {
      if (count != 0 && ++block_runs_[place] < traces / 4)
        rare.emplace_back(block_runs_[place], place);
      ++place;
    }
  }
  std::ranges::sort(rare);
  std::vector<std::uint64_t> places;
  for (std::size_t i = 0; i < rare.size() && places.size() < kRarest; ++i) {
    if (i == 0 || rare[i].first != rare[i - 1].first) places.push_back(rare[i].second);
  }
  return places;
}

void Corpus::add(const Observation& observation) {
  const std::size_t bytes = observation.candidate.input.size();
  const bool has_room =
      bytes <= (bytes_of_large_entries_ < kMostBytesOfLargeEntries ? kLargestEntry : kLargeEntry);
  if (!observation.was_judged() || !observation.candidate.ranges || !has_room) return;
  places_.resize(kPlaces);
  ++added_;
  SharedEntry entry;
  const auto use = [&](std::uint64_t key) { add_feature(key, observation, entry); };
  for_each_feature(observation.result.trace, 0, use);
  for_each_feature(observation.result.reference_trace, kMostTracedBlocks, use);
  // A mistake often hides where two rare things happen at once.
  const std::vector<std::uint64_t> rare = rarest_blocks(observation.result);
  for (std::size_t second = 1; second < rare.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      use(key_of(FeatureKind::two_rare_blocks, std::min(rare[first], rare[second]),
                 std::max(rare[first], rare[second])));
    }
  }

  constexpr int kAnswerWords = 8;
  const Judgement& judgement = observation.result.judgement;
  std::string_view answer = judgement.expected ? *judgement.expected : judgement.actual;
  for (int i = 0; i < kAnswerWords && (i == 0 || !trim_end(answer).empty()); ++i) {
    const std::uint64_t kind = kind_of_answer(take_word(answer));
    use(key_of(FeatureKind::answer, std::min(i, 2), kind));
    if (i == 0)
      use(key_of(FeatureKind::answer_at_size, count_bucket(static_cast<std::uint32_t>(bytes)),
                 kind));
  }
}

std::vector<SharedEntry> Corpus::pick(std::size_t count, Random& random) {
  constexpr std::uint32_t kCostOfAPick = 2;
  std::vector<double> sums;
  sums.reserve(features_.size());
  double sum = 0;
  for (const Feature& feature : features_) {
    const double cost =
        1 + feature.bytes / 100.0;  // A long input takes longer to run and to improve.
    sums.push_back(sum += 1 / ((feature.seen + 8.0) * cost * cost));
  }
  std::vector<SharedEntry> picked;
  while (picked.size() < count) {
    const auto chosen =
        std::lower_bound(sums.begin(), sums.end() - 1, random.fraction() * sum) - sums.begin();
    Feature& feature = features_[static_cast<std::size_t>(chosen)];
    feature.seen += kCostOfAPick;
    picked.push_back(feature.entry);
  }
  return picked;
}

}  // namespace refute
