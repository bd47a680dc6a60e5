#include "gen/infer/probe/probe.h"

#include "gen/infer/draft/rival_layouts.h"
#include "gen/infer/probe/prober.h"

namespace refute {
namespace inference {
namespace {

// With fewer valid inputs than this, a limit may have been missed by chance.
constexpr double kLeastUsualShare = 0.5;

// Some validators ignore what follows the input, so they accept layouts that only add lines. This
// counts an input as valid only if the validator needs its last line.
AcceptsInputs checking_the_end(const AcceptsInputs& accepts) {
  return [&accepts](std::span<const std::string> inputs) {
    std::vector<bool> answers = accepts(inputs);
    Inputs shorter;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (answers[i]) shorter.push_back(without_last_line(inputs[i]));
    }
    const std::vector<bool> is_enough = accepts(shorter);
    for (std::size_t i = 0, next = 0; i < inputs.size(); ++i)
      answers[i] = answers[i] && !is_enough[next++];
    return answers;
  };
}

// Whether it needs the whole example, and takes anything after it.
bool ignores_the_end(const AcceptsInputs& accepts, const std::string& example) {
  const std::vector<bool> answers =
      accepts(Inputs{example + std::string(kNonsenseLine), without_last_line(example)});
  return answers[0] && !answers[1];
}

void widen(Draft& draft, Prober& prober) {
  take_names_from_lists(draft, prober);
  keep_to_seen_words(draft, prober);
  add_missing_rules(draft, prober);
  widen_words(draft, prober);
  untie_permutations(draft, prober);
  drop_false_rules(draft, prober);
  untie_lengths(draft, prober);
  prober.adapt_tries(draft);
  lower_sizes(draft, prober, 1);
  // Values come before sizes, because many distinct values need a wide range.
  widen_values(draft, prober);
  drop_false_rules(draft, prober);
  add_missing_rules(draft, prober);
  prober.adapt_tries(draft);
  raise_sizes_a_little(draft, prober);
  raise_sizes(draft, prober);
  drop_false_rules(draft, prober);
  drop_implied_rules(draft, prober);
  lower_sizes(draft, prober, 0);
  // Without a rule such as `distinct`, the sizes stopped where chance began to break it.
  if (add_missing_rules(draft, prober)) raise_sizes(draft, prober);
  // A value that may not exceed a size, or another value, can grow only now.
  widen_values(draft, prober);
  if (add_missing_rules(draft, prober)) widen_values(draft, prober);
  // An added rule may only have stood in for one that was found later.
  drop_false_rules(draft, prober);
  add_decimals(draft, prober);
  widen_digits(draft, prober);
  limit_sizes_together(draft, prober);
}

// A limit that edits have removed may have kept other ranges from growing.
void widen_again(Draft& draft, Prober& prober) {
  drop_false_rules(draft, prober);
  add_missing_rules(draft, prober);
  widen_values(draft, prober);
  raise_sizes(draft, prober);
  widen_values(draft, prober);
  Draft limited = draft;
  limit_sizes_together(limited, prober);
  // With the budget spent, every total would seem too large.
  if (prober.has_budget()) draft = std::move(limited);
}

}  // namespace
}  // namespace inference

std::optional<ProbedFormat> probe_format(std::span<const std::string> given,
                                         const AcceptsInputs& validator) {
  using namespace inference;
  const bool is_lax =
      !given.empty() && may_fit_by_chance(given) && ignores_the_end(validator, given.front());
  const AcceptsInputs accepts = is_lax ? checking_the_end(validator) : validator;
  const Inputs examples = with_repeated_lines(given, accepts);
  Prober prober(examples, accepts);
  std::optional<Draft> draft = choose_layout(examples, prober, Structure::evident);
  if (!draft) return std::nullopt;
  free_stuck_numbers(*draft, examples, prober);
  // Ranges and rules that were found one by one may contradict each other.
  const auto try_to = [&](void (*change)(Draft&, Prober&)) {
    Draft changed = *draft;
    change(changed, prober);
    if (changed.parse()) draft = std::move(changed);
  };
  try_to(widen);
  ProbedFormat probed = {.rare_inputs = widen_by_edits(*draft, prober)};
  if (!probed.rare_inputs.empty()) {
    try_to(widen_again);
    const Inputs more = widen_by_edits(*draft, prober);
    probed.has_unknown_rule = !more.empty();
    append(probed.rare_inputs, more);
  }
  probed.text = draft->text();
  const double usual_share = probed.rare_inputs.empty() ? kLeastUsualShare : 1;
  probed.has_unknown_rule |= prober.has_budget() && prober.valid_share(*draft) < usual_share;
  for (const Domain* domain : draft->domains()) {
    if (domain->has_no_limit)
      (domain->is_size ? probed.unlimited_sizes : probed.unlimited_values)
          .push_back(domain->operand());
    if (may_count(*domain) && domain->limit.empty() && domain->range.low == domain->range.high)
      probed.fixed_counts.push_back(domain->name);
  }
  return probed;
}

}  // namespace refute
