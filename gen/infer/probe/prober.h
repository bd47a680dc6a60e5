// Makes inputs from drafts and asks the validator about them, within a budget.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/probe/probe.h"

namespace refute::inference {

using Inputs = std::vector<std::string>;

enum class Answer {
  accepted,  // at least one of the inputs
  rejected,
  not_asked,  // no such input could be made, or the budget is spent
};

struct ProbeBudget {
  std::size_t questions = 5000;        // inputs that are asked about
  std::size_t tries_per_question = 6;  // rejected inputs, before a value counts as invalid
  std::size_t least_cap = 1;           // of the sizes that a question is not about
  std::size_t input_bytes = 9 << 20;   // A format whose inputs are all longer is not asked about.
  std::size_t rule_bytes = 8 << 20;    // of the formats that are parsed to try a new rule
};

class Prober {
 public:
  Prober(std::span<const std::string> examples, const AcceptsInputs& accepts,
         ProbeBudget budget = {});

  // Up to `count` different small inputs of the draft, without those that `known` allows.
  Inputs make_small(const Draft& draft, std::size_t count, const Draft* known = nullptr);
  // The example that holds `cell`, with `text` in its place. Nothing if that example is large.
  std::optional<std::string> edit(std::string_view cell, std::string_view text) const;

  std::vector<bool> ask_each(std::span<const std::string> inputs);
  Answer ask_any(std::span<const std::string> inputs);
  // Asks about inputs of the draft that are as small as it allows, which may still be large.
  Answer ask_smallest(const Draft& draft, const Draft* known = nullptr);

  // The share of the draft's small inputs that are accepted.
  double valid_share(const Draft& draft);
  // If a rule that the draft lacks rejects many inputs, a no needs more of them from now on.
  void adapt_tries(const Draft& draft);

  std::span<const std::string> examples() const { return examples_; }
  // The small inputs that are known to be valid.
  const Inputs& valid_inputs() const { return valid_; }
  bool has_budget() const;
  void ensure_questions(std::size_t count);
  // The rules to try grow with the cube of a format's length, so they have a budget of their own.
  bool pay_for_rule(std::size_t format_bytes);

 private:
  std::optional<std::string> generate(const Format& format, std::uint64_t cap,
                                      const Bias& bias = {});
  bool accepts_constant_values(const Format& format, const std::optional<Format>& known);

  std::span<const std::string> examples_;
  const AcceptsInputs& accepts_;
  ProbeBudget budget_;
  std::size_t tries_per_question_ = budget_.tries_per_question;
  bool lacks_a_rule_ = false;
  Inputs valid_;
  std::map<std::string, bool> answers_;  // about small inputs
  std::uint64_t generated_ = 0;
  std::size_t asked_ = 0;
  std::size_t bytes_ = 0;
  std::size_t rule_bytes_ = 0;
};

// Whether one of the inputs fits the format without a rule, but not the format with it.
bool any_breaks_rule(std::span<const std::string> inputs, const Format& with,
                     const Format& without);

std::string without_last_line(std::string_view input);

// One sample does not show that an input may have any number of tests or lines. These are the
// examples, and some valid inputs that are made from them by repeating lines.
Inputs with_repeated_lines(std::span<const std::string> examples, const AcceptsInputs& accepts);

// Unties what only looks like a graph, or like the number of its vertices.
void drop_false_counts(InferredFormat& inferred, Prober& prober);

// The narrowest draft of the layout whose inputs are accepted most often.
std::optional<Draft> choose_layout(std::span<const std::string> examples, Prober& prober,
                                   Structure structure);

// If no valid input has another value for some small number, the draft may be wrong about what that
// number counts. This asks about inputs of other layouts, and takes the simplest that fits the
// valid ones.
void free_stuck_numbers(Draft& draft, std::span<const std::string> examples, Prober& prober);

// Asks about a few examples with `text` in one cell. Unlike generated inputs, they are likely to
// keep the rules that we do not know.
Answer ask_edits(Prober& prober, const Domain& domain, const std::string& text);

// Whether some valid input has `number` here. `sign` is 1 for an upper limit, and -1 for a lower.
Answer ask_number(const Draft& draft, Prober& prober, const Domain& domain, std::int64_t number,
                  int sign);

// Whether an edit of a valid input, as this layout sees it, can give the size another value.
bool can_resize_by_edit(Draft draft, Prober& prober, const Domain& size);

// The steps of probing. Each changes the draft as far as the validator's answers allow.
void take_names_from_lists(Draft& draft, Prober& prober);
void keep_to_seen_words(Draft& draft, Prober& prober);
void untie_permutations(Draft& draft, Prober& prober);
void drop_false_rules(Draft& draft, Prober& prober);
void drop_implied_rules(Draft& draft, Prober& prober);
bool add_missing_rules(Draft& draft, Prober& prober);  // false if it added none
void untie_lengths(Draft& draft, Prober& prober);
void widen_words(Draft& draft, Prober& prober);
void widen_values(Draft& draft, Prober& prober);
void widen_digits(Draft& draft, Prober& prober);
void add_decimals(Draft& draft, Prober& prober);
void lower_sizes(Draft& draft, Prober& prober, std::int64_t least);
void raise_sizes_a_little(Draft& draft, Prober& prober);
void raise_sizes(Draft& draft, Prober& prober);
void limit_sizes_together(Draft& draft, Prober& prober);
// This gives the valid inputs that it found beyond the draft.
Inputs widen_by_edits(Draft& draft, Prober& prober);

}  // namespace refute::inference
