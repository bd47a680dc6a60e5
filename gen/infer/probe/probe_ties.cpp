// In a few examples, two small numbers on each line look like the vertices of a graph. A draft
// cannot take that back later, so the validator is asked before the draft is probed.
#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/probe/prober.h"
#include "gen/infer/rules/graph_rules.h"

namespace refute::inference {
namespace {

// A number that may be this large only limits values. With fewer vertices, a validator that has no
// limit could still make its arrays, and would seem to have one where its memory ends.
constexpr std::int64_t kBeyondAnySize = 1'000'000'000;

bool may_start_with(const Column& column, std::int64_t number, Prober& prober) {
  const std::optional<std::string> input =
      prober.edit(column.cells.front()->text, std::to_string(number));
  return input && prober.ask_any({&*input, 1}) == Answer::accepted;
}

// A validator that only reads the number says yes up to the end of its type.
bool is_allowed_on_purpose(const Column& column, std::int64_t number, Prober& prober) {
  const auto allows = [&](std::int64_t other) { return may_start_with(column, other, prober); };
  return allows(number) &&
         (!allows(INT32_MAX) || (allows(std::int64_t{INT32_MAX} + 1) && !allows(INT64_MAX)));
}

bool untie_false_graph(SectionStats& part, Prober& prober) {
  Table& edges = part.lines[0].head;
  if (edges.tests.empty() || !graph_properties(part)) return false;
  const Column& to = edges.columns[1];
  if (!is_allowed_on_purpose(to, (*to.limit)[edges.tests.front()] + 1, prober)) return false;
  for (Column* end : {&edges.columns[0], &edges.columns[1]}) {
    end->limit = nullptr;
    end->stays_below = false;
  }
  return true;
}

}  // namespace

void drop_false_counts(InferredFormat& inferred, Prober& prober) {
  bool has_changed = false;
  for (SectionStats& part : inferred.stats->sections)
    has_changed |= untie_false_graph(part, prober);
  for (Column* number : inferred.stats->scalars) {
    if (number->is_count && number->type == format::Type::integer &&
        is_allowed_on_purpose(*number, kBeyondAnySize, prober)) {
      number->is_count = false;
      has_changed = true;
    }
  }
  if (!has_changed) return;
  Draft draft = write_format(*inferred.stats, Fit::narrowest);
  if (drop_unusable_rules(draft, prober.examples())) inferred.draft = std::move(draft);
}

}  // namespace refute::inference
