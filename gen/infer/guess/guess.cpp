#include "gen/infer/guess/guess.h"

#include <array>
#include <utility>

#include "gen/infer/guess/draft_widener.h"
#include "gen/infer/guess/guessed_words.h"
#include "gen/infer/guess/layout_by_reading.h"

namespace refute {
namespace {

using inference::Boldness;
using inference::kAsSeen;

// The further down, the more statements forbid some of the inputs.
constexpr std::array<Boldness, 9> kLevels = {{{kAsSeen, 10, 1, 10},
                                              {kAsSeen, 10, 1, 100},
                                              {kAsSeen, 30, 1, 1000},
                                              {1, 30, 1, 1000},
                                              {1, 100, 1, 1000, true},
                                              {1, 1000, 1, 100'000, true},
                                              {1, 100'000, 1, 1'000'000'000, true},
                                              {1, 100'000, 0, 1'000'000'000, true},
                                              {1, 100'000, 0, 1'000'000'000, true, true}}};
// Until this level, a short word is always one that the samples have.
constexpr std::size_t kFirstLevelWithNewWords = 3;

// Every question may cost a whole time limit, so a refusal is believed at once. Sizes of 1
// would often cause one for another reason, such as no room for a query that prints.
constexpr inference::ProbeBudget kBudget{
    .questions = 600, .tries_per_question = 2, .least_cap = 3, .input_bytes = 2 << 20};

}  // namespace

FormatGuesser::FormatGuesser(std::vector<std::string> samples, ReferenceEvidence reference)
    : samples_(std::move(samples)),
      reference_(std::move(reference)),
      prober_(std::make_unique<inference::Prober>(samples_, reference_.runs_cleanly, kBudget)) {
  using namespace inference;
  std::optional<Draft> draft = choose_layout(samples_, *prober_, Structure::guessed);
  if (!draft) return;
  const ReadsInput& reads = reference_.reads;
  if (auto better = reads ? correct_layout(*draft, samples_, reads) : std::nullopt)
    draft = std::move(better);
  widener_ = std::make_unique<DraftWidener>(std::move(*draft), *prober_, reference_.constants);
}

FormatGuesser::~FormatGuesser() = default;

void FormatGuesser::learn_from_reference() {
  constexpr double kUsualShare = 0.6;
  inference::Draft& draft = widener_->draft();
  add_tested_letters(draft, reference_.tested_letters, samples_);
  // If it asserts a rule that the draft lacks, it refuses all larger inputs, and nothing grows.
  if (prober_->valid_share(draft) >= kUsualShare) return;
  keep_to_seen_words(draft, *prober_);
  add_missing_rules(draft, *prober_);
  prober_->adapt_tries(draft);
}

bool FormatGuesser::is_slow_at(std::int64_t size) const {
  // Many mistakes need a few dozen values, so smaller sizes are worth a wait.
  constexpr std::int64_t kLeastCostlySize = 100;
  constexpr std::uint64_t kLargestSearched = 3000;
  if (!reference_.ends_quickly || size < kLeastCostlySize) return false;
  const std::optional<Format> format = widener_->with_sizes_up_to(size).parse();
  if (!format) return false;
  Random random(1);
  const Size largest = {.cap = std::min<std::uint64_t>(size, kLargestSearched),
                        .extreme = true,
                        .most_bytes = kBudget.input_bytes};
  const auto input =
      format->generate(random, largest, {.styles = {ValueStyle()}, .has_largest_tests = true})
          .input;
  return input && !reference_.ends_quickly(*input);
}

std::optional<std::string> FormatGuesser::next() {
  if (!widener_) return std::nullopt;
  if (latest_.empty()) return latest_ = widener_->text(false, samples_);
  while (levels_used_ < kLevels.size()) {
    const std::size_t level = levels_used_++;
    if (level == 0) learn_from_reference();
    Boldness boldness = kLevels.at(level);
    if (!has_slow_sizes_ && boldness.largest_size > largest_size_) {
      has_slow_sizes_ = is_slow_at(boldness.largest_size);
      if (!has_slow_sizes_) largest_size_ = boldness.largest_size;
    }
    boldness.largest_size = largest_size_;
    widener_->widen(boldness);
    std::string text = widener_->text(level >= kFirstLevelWithNewWords, samples_);
    if (text != latest_ && widener_->draft().parse()) return latest_ = std::move(text);
  }
  if (!std::exchange(has_slow_sizes_, false)) return std::nullopt;
  // Asking would take too long. The search finds out by itself how far the reference can go.
  widener_->draft() = widener_->with_sizes_up_to(kLevels.back().largest_size);
  if (!widener_->draft().parse()) return std::nullopt;
  return latest_ = widener_->text(true, samples_);
}

std::size_t FormatGuesser::most_left() const {
  if (!widener_) return 0;
  return kLevels.size() - levels_used_ + (latest_.empty() ? 1 : 0) + (has_slow_sizes_ ? 1 : 0);
}

}  // namespace refute
