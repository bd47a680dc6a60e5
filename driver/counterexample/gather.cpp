#include "driver/counterexample/gather.h"

#include "driver/core/files.h"
#include "driver/search/numbered_cases.h"

namespace refute {
namespace {

constexpr std::size_t kMostExampleBytes = 2 << 20;
constexpr std::uint64_t kCasesAtOnce = 64;
constexpr std::uint64_t kLargestGatheredCap = 40;

// The smallest of the candidates that fails and is smaller than `best`.
const Candidate* smallest_failure(std::span<const Candidate> candidates, std::string_view best,
                                  FailurePredicate& predicate, const std::function<bool()>& stops) {
  std::vector<Case> smaller;
  for (const Candidate& candidate : candidates) {
    if (candidate.is_ready() && is_smaller(candidate.input, best))
      smaller.push_back({candidate.input});
  }
  std::ranges::sort(smaller, is_smaller, &Case::input);
  for (std::span<const Case> rest = smaller; !rest.empty() && !stops();) {
    for (const Trial trial : predicate.try_valid(rest)) {
      if (trial == Trial::fails) {
        return &*std::ranges::find(candidates, rest.front().input, &Candidate::input);
      }
      rest = rest.subspan(1);
    }
  }
  return nullptr;
}

}  // namespace

Gathered gather(const Problem& problem, const Failure& failure, std::uint64_t seed,
                ValidInputs& inputs, FailurePredicate& predicate,
                const std::function<bool(std::uint64_t made)>& should_stop) {
  Gathered gathered = {{failure}};
  auto add_example = [&, bytes = std::size_t{0}](const std::string& input) mutable {
    if (gathered.examples.size() >= kMostExamples || bytes + input.size() > kMostExampleBytes)
      return;
    bytes += gathered.examples.emplace_back(input).size();
  };
  for (const Sample& sample : problem.samples) {
    if (sample.generator || !fs::is_regular_file(sample.input_path)) continue;
    if (fs::file_size(sample.input_path) > kMostExampleBytes / 16) continue;
    std::string input = read_file(sample.input_path);
    if (!inputs.validation().normalize_file(input)) add_example(input);
  }
  if (problem.inputs.sources.empty()) return gathered;

  // A rare failure needs a longer look, most of all where nothing else can shrink it.
  const std::uint64_t first = failure.case_number.value_or(0) + 1;
  const std::uint64_t count =
      problem.inputs.outline ? 500 : std::clamp<std::uint64_t>(20 * first, 2000, 50'000);
  try {
    for (std::uint64_t made = 0; made < count && !should_stop(made);) {
      std::vector<CaseId> ids;
      for (std::uint64_t i = made % kCasesAtOnce; i < kCasesAtOnce; ++i) {
        Size& size = ids.emplace_back(numbered_case(seed, first + made + ids.size())).size;
        size.cap = std::min(size.cap, kLargestGatheredCap);
      }
      const std::vector<Candidate> candidates = inputs.make(ids);
      made += candidates.size();
      for (const Candidate& candidate : candidates) {
        if (candidate.is_ready()) add_example(candidate.input);
      }
      const Candidate* found = smallest_failure(candidates, gathered.failures.back().input,
                                                predicate, [&] { return should_stop(made); });
      if (found == nullptr) continue;
      // The report names the first case that failed, if that was a case at all.
      gathered.failures.push_back({found->input,
                                   {},
                                   found->valid_by,
                                   std::string(found->origin),
                                   failure.case_number.value_or(found->id.number)});
    }
  } catch (const Error&) {
    // A generator that fails on a later case does not make the known failure less true.
  }
  return gathered;
}

}  // namespace refute
