#include "driver/search/worker.h"

#include <algorithm>

#include "driver/core/interrupt.h"
#include "driver/core/on_exit.h"
#include "driver/search/auditor.h"
#include "driver/search/feed.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::uint64_t kLargestBatch = 512;
constexpr double kBatchSeconds = 0.02;
// A run is cut off at a multiple of the slowest that passed; only a fresh process then gives a TLE.
constexpr double kLeastPatience = 0.1;
constexpr double kPatienceFactor = 10;
// Sizes above this are given up when the reference takes longer than kSlowReference on one.
constexpr std::uint64_t kCapAlwaysTried = 6;
constexpr double kSlowReference = 0.25;
constexpr std::uint64_t kLargeCap = 40;

class Worker {
 public:
  explicit Worker(Board& board)
      : board_(board),
        problem_(board.problem),
        feed_(problem_),
        judge_(problem_, board.solution),
        auditor_(board, judge_),
        is_source_checked_(problem_.sources.size()) {}

  void run() {
    for (std::uint64_t batch = 1;;) {
      const Stopwatch pace;
      if (!run_batch(batch)) return;
      const double seconds = pace.seconds();
      if (seconds > 2 * kBatchSeconds) batch = (batch + 1) / 2;
      if (seconds < kBatchSeconds && batch < kLargestBatch * problem_.sources.size()) batch *= 2;
    }
  }

  void sign_off() {
    const std::scoped_lock lock(board_.mutex);
    if (judged_any_) board_.engine = judge_.engine();
    if (!feed_.obstacle().empty()) board_.obstacle = feed_.obstacle();
    board_.engines_disagreed = board_.engines_disagreed || judge_.saw_disagreement();
  }

 private:
  bool run_batch(std::uint64_t size) {
    const SearchOptions& options = board_.options;
    const std::uint64_t first = board_.next_position.fetch_add(size);
    if (!board_.wants(options.shard.case_at(first))) return false;
    std::vector<std::vector<CaseId>> draws(problem_.sources.size());
    for (std::uint64_t position = first; position < first + size; ++position) {
      const CaseId draw = numbered_case(options.seed, options.shard.case_at(position));
      if (options.cases && draw.number > *options.cases) break;
      const std::size_t source = source_of(draw.number, draws.size());
      if (problem_.sources[source].sized && draw.size.cap > board_.largest_cap) {
        ++board_.too_large;
      } else {
        draws[source].push_back(draw);
      }
    }
    for (std::size_t source = 0; source < draws.size(); ++source) {
      try {
        run_draws(source, draws[source]);
      } catch (const Error&) {
        board_.end_at(current_number_, std::nullopt, std::current_exception());
      }
    }
    return true;
  }

  void run_draws(std::size_t source, std::span<const CaseId> draws) {
    while (!draws.empty() && board_.wants(current_number_ = draws.front().number)) {
      std::vector<std::optional<std::string>> made = feed_.make(source, draws);
      check_repeatable(source, draws.front(), made.front());
      std::vector<std::string> inputs;
      std::vector<CaseId> kept;
      inputs.reserve(made.size());
      for (std::size_t i = 0; i < made.size(); ++i) {
        if (!made[i]) continue;
        inputs.push_back(std::move(*made[i]));
        kept.push_back(draws[i]);
      }
      board_.rejected += made.size() - inputs.size();
      if (board_.rejected > kLargestBatch) board_.has_progressed = true;
      for (std::size_t done = 0; done < inputs.size() && board_.wants(kept[done].number);) {
        done += judge_some(source, std::span(kept).subspan(done), std::span(inputs).subspan(done));
      }
      draws = draws.subspan(made.size());
    }
  }

  void check_repeatable(std::size_t source, const CaseId& draw,
                        const std::optional<std::string>& input) {
    if (is_source_checked_[source] || problem_.sources[source].sized) return;
    is_source_checked_[source] = true;
    if (feed_.make_case(draw) == input) return;
    const std::scoped_lock lock(board_.mutex);
    board_.unrepeatable_source = problem_.sources[source].name;
  }

  // Returns how many of the inputs it dealt with.
  std::size_t judge_some(std::size_t source, std::span<const CaseId> draws,
                         std::span<const std::string> inputs) {
    const bool sized = problem_.sources[source].sized;
    Patience patience = judge_.full_patience();
    patience.solution = std::min(patience.solution, kLeastPatience + kPatienceFactor * slowest_);
    if (sized && is_reference_warm_)
      patience.reference = std::min(patience.reference, 2 * kSlowReference);

    std::vector<Case> cases(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) cases[i].input = inputs[i];
    current_number_ = draws.front().number;
    std::vector<Ruling> rulings = judge_.screen(cases, patience);
    judged_any_ = true;

    std::size_t looked_at = 0;
    for (; looked_at < rulings.size() && draws[looked_at].number < board_.last_number;
         ++looked_at) {
      current_number_ = draws[looked_at].number;
      if (sized) adapt_sizes(draws[looked_at], rulings[looked_at]);
      look_at(source, draws[looked_at], inputs[looked_at], rulings[looked_at]);
    }
    const std::scoped_lock lock(board_.mutex);
    for (std::size_t i = 0; i < looked_at; ++i) {
      if (rulings[i].judgement.verdict == Verdict::skipped) {
        ++board_.skipped;
      } else if (rulings[i].judgement.verdict == Verdict::invalid) {
        ++board_.blank;
      } else {
        board_.tally.add(inputs[i], rulings[i].judgement);
      }
    }
    board_.has_progressed = true;
    return rulings.size();
  }

  void adapt_sizes(const CaseId& draw, Ruling& ruling) {
    // A brute force may well run out of stack or of array on an input this large.
    if (ruling.fault && ruling.fault->culprit == Culprit::reference && draw.size.cap > kLargeCap) {
      ruling = {{.verdict = Verdict::skipped}};
    }
    const bool slow =
        ruling.judgement.verdict == Verdict::skipped || ruling.reference_seconds > kSlowReference;
    // Until one case has been quick, the time may be the reference's start and not the size.
    if (!slow) is_reference_warm_ = true;
    if (!slow || !is_reference_warm_) return;
    const std::uint64_t cap = std::max(kCapAlwaysTried, draw.size.cap * 2 / 3);
    if (cap < board_.largest_cap) board_.largest_cap = cap;
  }

  void look_at(std::size_t source, const CaseId& draw, const std::string& input, Ruling& ruling) {
    const auto failure = [&] {
      const SourceKind& kind = problem_.sources[source];
      return Failure{input, ruling.judgement, validity_of(problem_, kind.valid_by), kind.name,
                     draw.number};
    };
    // With no rules to say otherwise, an empty input is the generator's mistake.
    const bool is_blank = trim_end(input).empty() && !problem_.can_validate();
    if (is_blank && ruling.needs_a_look()) {
      ruling.judgement.verdict = Verdict::invalid;
    } else if (ruling.needs_a_look()) {
      ruling.judgement = judge_.confirm({input}, &ruling);
    } else if (ruling.judgement.verdict == Verdict::ok && !is_blank) {
      auditor_.audit(draw, input, ruling.judgement, std::cref(failure));
    }
    if (is_failure(ruling.judgement.verdict)) {
      board_.end_at(draw.number, failure(), nullptr);
    } else if (ruling.judgement.verdict == Verdict::ok) {
      slowest_ = std::max(slowest_, ruling.judgement.seconds);
    }
  }

  Board& board_;
  const Problem& problem_;
  Feed feed_;
  Judge judge_;
  Auditor auditor_;
  std::vector<bool> is_source_checked_;
  std::uint64_t current_number_ = 0;
  double slowest_ = 0;
  bool is_reference_warm_ = false;
  bool judged_any_ = false;
};

}  // namespace

void work(Board& board) {
  try {
    Worker worker(board);
    const OnExit done([&] { worker.sign_off(); });
    worker.run();
  } catch (const Interrupted&) {
    return;  // what was found so far stands
  } catch (...) {
    board.end_at(0, std::nullopt, std::current_exception());
  }
}

}  // namespace refute
