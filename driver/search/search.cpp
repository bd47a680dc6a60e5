#include "driver/search/search.h"

#include <fmt/core.h>

#include <future>

#include "driver/core/interrupt.h"
#include "driver/search/worker.h"

namespace refute {
namespace {

constexpr std::uint64_t kFewCases = 20;

void run_workers(Board& board) {
  std::vector<std::future<void>> workers;
  for (unsigned i = 0; i < board.options.workers; ++i) {
    workers.push_back(std::async(std::launch::async, work, std::ref(board)));
  }
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      std::unique_lock lock(board.mutex);
      const std::uint64_t cases = board.tally.cases();
      const std::uint64_t distinct = board.tally.distinct();
      lock.unlock();
      const double seconds = board.clock.seconds();
      board.options.progress(
          fmt::format("searching: {} cases, {} distinct, {:.0f} a second, {:.1f} s", cases,
                      distinct, static_cast<double>(cases) / seconds, seconds));
    }
  }
}

std::string slow_reference_hint(const Board& board) {
  if (board.too_large > 0) {
    return fmt::format(
        "The reference is too slow, or crashes, at sizes above about {}, so {} cases were skipped.",
        board.largest_cap.load(), board.skipped + board.too_large);
  }
  return fmt::format(
      "The reference ran out of time or memory on {} cases, which were skipped. Generate smaller "
      "inputs, or "
      "raise --helper-time-limit.",
      board.skipped.load());
}

std::string blank_hint(const Board& board) {
  return fmt::format("The generator prints nothing: {} empty inputs were left out.",
                     board.blank.load());
}

std::string rejection_hint(const Board& board) {
  return fmt::format("{} generated inputs were rejected, the last by this rule: {}",
                     board.rejected.load(), board.obstacle);
}

void add_warnings(const Board& board, std::vector<Warning>& warnings) {
  if (board.skipped + board.too_large > 0) {
    warnings.push_back({"slow_reference", slow_reference_hint(board)});
  }
  if (board.blank > 0) warnings.push_back({"empty_inputs", blank_hint(board)});
  if (board.rejected > 4 * board.tally.cases()) {
    warnings.push_back({"mostly_rejected", rejection_hint(board)});
  }
  if (!board.unrepeatable_source.empty()) {
    warnings.push_back({"unrepeatable_generator",
                        board.unrepeatable_source +
                            " prints different inputs for one seed, so --seed cannot repeat this "
                            "run. Saved cases replay all the same."});
  }
  if (board.engines_disagreed) {
    warnings.push_back({"engines_disagree",
                        "A case failed under a fast engine but not in a fresh process, so it does "
                        "not count. A program may be reading memory that it never set."});
  }
}

Error nothing_judged(const Board& board) {
  const std::string start = "no case could be judged. ";
  if (board.skipped > 0)
    return {kExitFault, Culprit::reference, start + slow_reference_hint(board)};
  if (board.blank > 0) return {kExitFault, Culprit::generator, start + blank_hint(board)};
  if (board.rejected == 0) return {kExitFault, Culprit::usage, start + "This shard has none."};
  const Culprit culprit = board.problem.validators.empty() ? Culprit::format : Culprit::validator;
  return {kExitFault, culprit, start + rejection_hint(board)};
}

}  // namespace

std::optional<Failure> search(const Problem& problem, const Program& solution,
                              const SearchOptions& options, Result& result) {
  Board board{problem, solution, options};
  run_workers(board);
  result.search_seconds = board.clock.seconds();
  result.cases = board.tally.cases();
  result.distinct = board.tally.distinct();
  result.skipped += board.skipped + board.too_large;
  if (!board.engine.empty()) result.engine = board.engine;

  if (board.exception) std::rethrow_exception(board.exception);
  add_warnings(board, result.warnings);
  if (result.cases == 0 && !interrupt_requested) throw nothing_judged(board);
  if (board.failure) return board.failure;
  if (std::optional<Failure>& finding = board.finding ? board.finding : board.extra_finding) {
    finding->judgement.verdict = Verdict::undefined;
    return finding;
  }
  for (Warning& warning : board.tally.signs_of_a_hollow_run()) {
    result.warnings.push_back(std::move(warning));
  }
  if (result.cases < kFewCases && !options.cases && !interrupt_requested) {
    result.warnings.push_back(
        {"few_cases",
         "Very few cases fitted into the budget. Raise --budget, or generate smaller inputs."});
  }
  if (!interrupt_requested) {
    result.coverage = board.tally.coverage(problem);
    result.coverage->sanitized_cases = board.sanitized;
  }
  return std::nullopt;
}

}  // namespace refute
