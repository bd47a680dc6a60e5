// A few examples fit several layouts. The right one makes inputs that are accepted.
#include <algorithm>

#include "gen/infer/columns/vagueness.h"
#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/draft/rival_layouts.h"
#include "gen/infer/probe/prober.h"
#include "gen/text.h"

namespace refute::inference {
namespace {

constexpr std::size_t kMaxCandidates = 6;

// With the examples' own sizes, all the candidates would make inputs of the same shape. Unlike
// `with_varied_numbers`, this keeps the rules, or the right layout would lose for breaking them.
Draft with_varied_sizes(Draft draft) {
  for (Domain* domain : draft.domains()) {
    if ((domain->is_size || domain->is_always_one()) && domain->type == format::Type::integer)
      domain->range.high += 2;
  }
  for (Piece& piece : draft.pieces) {
    std::erase_if(piece.rules, [](const std::string& rule) {
      return rule.find(" = ") != std::string::npos && !rule.starts_with("count");
    });
  }
  return draft;
}

// Codes from 1 to 3 look like positions where n is 3. False if there are no such values.
bool untie_small_values(ExampleStats& stats) {
  constexpr std::int64_t kLargestCode = 4;
  bool has_untied = false;
  for (SectionStats& part : stats.sections) {
    for (Table* table : {&part.lines[0].head, &part.lines[0].array}) {
      for (Column& column : table->columns) {
        if (column.type == format::Type::integer && column.range.high <= kLargestCode)
          has_untied |= std::exchange(column.limit, nullptr) != nullptr;
      }
    }
  }
  return has_untied;
}

// The whole example twice, also before a last line that closes it, and its last line twice.
Inputs repetitions_of(const std::string& example) {
  const std::string body = without_last_line(example);
  return {example + example, body + example, example + example.substr(body.size())};
}

}  // namespace

std::string without_last_line(std::string_view input) {
  return std::string(input.substr(0, trim_end(input).rfind('\n') + 1));
}

Inputs with_repeated_lines(std::span<const std::string> examples, const AcceptsInputs& accepts) {
  Inputs all(examples.begin(), examples.end());
  if (examples.empty() || !may_fit_by_chance(examples)) return all;
  // A validator that ignores what follows the input would accept any repetition.
  Inputs asked = repetitions_of(examples.front());
  asked.push_back(examples.front() + std::string(kNonsenseLine));
  const std::vector<bool> answers = accepts(asked);
  for (std::size_t i = 0; i < asked.size() && !answers.back(); ++i) {
    if (answers[i] && std::ranges::count(all, asked[i]) == 0) all.push_back(asked[i]);
  }
  return all;
}

std::optional<Draft> choose_layout(std::span<const std::string> examples, Prober& prober,
                                   Structure structure) {
  std::vector<InferredFormat> formats =
      learn_several(examples, Fit::narrowest, kMaxCandidates, structure);
  if (formats.empty()) return std::nullopt;
  for (InferredFormat& format : formats) {
    if (structure == Structure::evident) drop_false_counts(format, prober);
  }
  std::vector<Draft> candidates = with_equal_numbers_swapped(formats.front());
  candidates.insert(candidates.begin(), formats.front().draft);
  for (const InferredFormat& format : std::span(formats).subspan(1)) {
    // A reference that asserts one rule still takes nearly any layout. Open ends would win only
    // because their single column happens to keep that rule.
    if (structure == Structure::evident ||
        (format.cost <= formats.front().cost + kCostMargin &&
         count_open_ends(*format.stats) <= count_open_ends(*formats.front().stats)))
      candidates.push_back(format.draft);
  }
  // What the examples only hint at is used if the validator asks for it.
  if (auto guessed =
          structure == Structure::evident ? learn(examples, Fit::narrowest) : std::nullopt) {
    drop_false_counts(*guessed, prober);
    if (guessed->draft.text() != candidates.front().text())
      candidates.insert(candidates.begin() + 1, guessed->draft);
  }
  ExampleStats& simplest = *formats.front().stats;
  simplest.keeps_all_blank_lines = true;
  const Draft spaced = write_format(simplest, Fit::narrowest);
  if (spaced.text() != candidates.front().text()) candidates.insert(candidates.begin() + 1, spaced);

  // A less simple layout must do clearly better.
  constexpr double kMargin = 0.25;
  const Draft* best = &candidates.front();
  double best_share = -1;
  for (const Draft& candidate : candidates) {
    if (candidates.size() == 1 || best_share + kMargin >= 1) break;
    const double share = prober.valid_share(with_varied_sizes(candidate));
    if (share <= best_share + kMargin) continue;
    // A layout of nothing but constants makes only the example itself valid.
    const bool has_new_valid_input = std::ranges::any_of(
        prober.valid_inputs(),
        [&](const std::string& input) { return std::ranges::count(examples, input) == 0; });
    if (best_share >= 0 && !has_new_valid_input) continue;
    best = &candidate;
    best_share = share;
  }
  if (structure != Structure::evident || best_share + kMargin >= 1) return *best;
  simplest.keeps_all_blank_lines = false;
  if (!untie_small_values(simplest)) return *best;
  // Without its ties it is no graph, and so has lost rules such as `loopless`.
  Draft untied = write_format(simplest, Fit::narrowest);
  add_missing_rules(untied, prober);
  const bool is_better = prober.valid_share(with_varied_sizes(untied)) > best_share + kMargin;
  return is_better && !fits_all(*best, prober.valid_inputs()) ? untied : *best;
}

}  // namespace refute::inference
