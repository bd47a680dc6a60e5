// Drops the rules that held only by chance, and adds rules that explain why inputs are rejected.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "gen/infer/probe/prober.h"
#include "gen/infer/probe/rule_finder.h"

namespace refute::inference {
namespace {

constexpr std::size_t kBreakingInputs = 12;  // tried before a rule is believed
constexpr std::size_t kTrialInputs = 48;
constexpr std::size_t kMaxAddedRules = 8;

// What may still hold if `rule` does not.
Clauses weaker_rules(const std::string& rule) {
  static const std::map<std::string_view, Clauses> kProperties = {
      {"increasing", {"sorted", "distinct"}},
      {"decreasing", {"nonincreasing", "distinct"}},
      {"permutation", {"distinct"}},
      {"acyclic", {"simple"}},
      {"simple", {"loopless"}}};
  static const std::map<std::string_view, Clauses> kRelations = {
      {" < ", {" <= ", " != "}}, {" > ", {" >= ", " != "}}, {" = ", {" <= ", " >= "}}};
  if (const auto found = kProperties.find(rule); found != kProperties.end()) return found->second;
  Clauses weaker;
  for (const auto& [sign, others] : kRelations) {
    const std::size_t at = rule.find(sign);
    if (at == std::string::npos || rule.find('%') != std::string::npos) continue;
    for (const std::string& other : others)
      weaker.push_back(std::string(rule).replace(at, sign.size(), other));
  }
  return weaker;
}

bool is_broken_by_valid_input(const Draft& with, const Draft& without, Prober& prober) {
  const std::optional<Format> strict = with.parse();
  const std::optional<Format> loose = without.parse();
  // An input that was made for another question may already have the answer.
  if (strict && loose && any_breaks_rule(prober.valid_inputs(), *strict, *loose)) return true;
  return prober.ask_any(prober.make_small(without, kBreakingInputs, &with)) == Answer::accepted;
}

bool is_false_rule(const Draft& draft, Prober& prober, std::size_t piece, const std::string& rule) {
  if (rule == "directed") return false;
  Draft without = draft;
  Clauses& rules = without.pieces[piece].rules;
  std::erase(rules, rule);
  if (is_broken_by_valid_input(draft, without, prober)) return true;
  // In a list, a line with l = r nearly always comes together with one that has l > r.
  if (const Clauses weaker = weaker_rules(rule);
      !weaker.empty() &&
      is_broken_by_valid_input(draft, with_rule(without, {piece, weaker.front()}), prober))
    return true;
  // Most small directed cycles are `u v` with `v u`, which a statement may forbid on its own.
  return rule == "acyclic" && std::erase(rules, "directed") > 0 &&
         is_broken_by_valid_input(draft, without, prober);
}

// Unlike the other properties, `directed` allows more graphs than its absence does.
void settle_direction(Draft& draft, Prober& prober, std::size_t graph) {
  Draft undirected = draft;
  if (std::erase(undirected.pieces[graph].rules, "directed") > 0 &&
      !is_broken_by_valid_input(undirected, draft, prober))
    std::erase(draft.pieces[graph].rules, "directed");
}

// With `a <= b` beside it, `a < b` would only ever be tested on equal values.
void drop_weaker_comparisons(Draft& draft, const std::string& rule) {
  if (rule.find(' ') == std::string::npos) return;
  for (const std::string& weaker : weaker_rules(rule)) {
    for (Piece& piece : draft.pieces) std::erase(piece.rules, weaker);
  }
}

// Where an unknown rule rejects most inputs, those that break any rule at all are rejected too.
bool may_explain_by_chance(const NewRule& rule, std::size_t inputs, std::size_t rejected) {
  constexpr double kUnlikely = 0.01;
  if (rejected == inputs) return 2 * rule.explained < rejected;
  const double chance_of_rejection =
      static_cast<double>(rejected - rule.explained) / static_cast<double>(inputs - rule.explained);
  return std::pow(chance_of_rejection, rule.explained + kBreakingInputs / 2) > kUnlikely;
}

}  // namespace

// No input breaks `permutation` alone while its values are distinct and tied to their count. It is
// the same with `1 2 3`.
void untie_permutations(Draft& draft, Prober& prober) {
  for (std::size_t piece = 0; piece < draft.pieces.size(); ++piece) {
    for (const char* order : {"distinct", "increasing"}) {
      Draft untied = draft;
      Piece& array = untied.pieces[piece];
      const bool counts_up =
          array.domain && array.domain->counts_up && !array.domain->limit.empty();
      if (std::erase(array.rules, "permutation") == 0 && !counts_up) break;
      std::erase(array.rules, "increasing");
      std::erase_if(array.rules, compares_with_position);
      array.rules.emplace_back(order);
      array.domain->limit.clear();
      array.domain->range.high = 2 * array.domain->range.high + 2;
      Draft tied = untied;
      tied.pieces[piece].domain = draft.pieces[piece].domain;
      if (is_broken_by_valid_input(tied, untied, prober)) draft = std::move(untied);
    }
  }
}

// In a small sample, a word's length often equals some number by chance.
void untie_lengths(Draft& draft, Prober& prober) {
  for (std::size_t piece = 0; piece < draft.pieces.size(); ++piece) {
    const std::optional<Domain>& tied = draft.pieces[piece].domain;
    if (!tied || tied->type != format::Type::word || tied->limit.empty()) continue;
    Draft untied = draft;
    Domain& word = *untied.pieces[piece].domain;
    word.limit.clear();
    word.limit_offset = 0;
    word.is_size = true;
    word.range.low = std::max<std::int64_t>(word.range.low - 1, 1);
    if (!is_broken_by_valid_input(draft, untied, prober)) continue;
    word.range.low = tied->range.low;
    draft = std::move(untied);
  }
}

void drop_false_rules(Draft& draft, Prober& prober) {
  for (std::size_t piece = draft.pieces.size(); piece-- > 0;) {
    Clauses& rules = draft.pieces[piece].rules;
    // The last rule of a graph, such as `u < v` or `acyclic`, implies those before it.
    Clauses untested = rules;
    while (!untested.empty()) {
      const std::string rule = untested.back();
      untested.pop_back();
      if (!is_false_rule(draft, prober, piece, rule)) continue;
      std::erase(rules, rule);
      for (const std::string& weaker : weaker_rules(rule)) {
        if (std::ranges::count(rules, weaker) > 0 || !with_rule(draft, {piece, weaker}).parse())
          continue;
        rules.push_back(weaker);
        untested.push_back(weaker);
      }
    }
    if (draft.pieces[piece].place == RulePlace::graph) settle_direction(draft, prober, piece);
  }
}

void drop_implied_rules(Draft& draft, Prober& prober) {
  for (std::size_t piece = 0; piece < draft.pieces.size(); ++piece) {
    for (const std::string& rule : Clauses(draft.pieces[piece].rules)) {
      Draft without = draft;
      std::erase(without.pieces[piece].rules, rule);
      if (rule != "directed" && !prober.make_small(without, 1).empty() &&
          prober.make_small(without, 2 * kBreakingInputs, &draft).empty() && prober.has_budget())
        std::erase(draft.pieces[piece].rules, rule);
    }
  }
}

bool add_missing_rules(Draft& draft, Prober& prober) {
  bool has_added = false;
  std::set<std::string> refuted;
  for (std::size_t round = 0; round < kMaxAddedRules; ++round) {
    const Inputs inputs = prober.make_small(draft, kTrialInputs);
    const std::vector<bool> answers = prober.ask_each(inputs);
    Inputs rejected;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!answers[i]) rejected.push_back(inputs[i]);
    }
    if (rejected.empty() || !prober.has_budget()) break;
    const std::optional<NewRule> rule = find_rule(draft, prober, rejected, refuted);
    if (!rule || may_explain_by_chance(*rule, inputs.size(), rejected.size())) break;
    if (is_broken_by_valid_input(with_rule(draft, *rule), draft, prober)) {
      refuted.insert(rule->text);
    } else {
      draft = with_rule(draft, *rule);
      drop_weaker_comparisons(draft, rule->text);
      has_added = true;
    }
  }
  return has_added;
}

}  // namespace refute::inference
