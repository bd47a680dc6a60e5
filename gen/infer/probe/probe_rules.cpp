// Drops the rules that held only by chance, and adds rules that explain why inputs are rejected.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

using format::Type;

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

struct NewRule {
  std::size_t piece = 0;
  std::string text;
  std::size_t explained = 0;  // rejected inputs that break it
};

Draft with_rule(Draft draft, const NewRule& rule) {
  Clauses& rules = draft.pieces[rule.piece].rules;
  for (const auto part : std::views::split(std::string_view(rule.text), std::string_view(", "))) {
    const std::string text(part.begin(), part.end());
    if (std::ranges::count(rules, text) == 0) rules.push_back(text);
  }
  return draft;
}

// With `a <= b` beside it, `a < b` would only ever be tested on equal values.
void drop_weaker_comparisons(Draft& draft, const std::string& rule) {
  if (rule.find(' ') == std::string::npos) return;
  for (const std::string& weaker : weaker_rules(rule)) {
    for (Piece& piece : draft.pieces) std::erase(piece.rules, weaker);
  }
}

bool has_number(const Domain& domain) {
  return !domain.name.empty() &&
         (domain.type == Type::integer || (domain.type == Type::word && domain.is_size));
}

Clauses rules_on_value(const Domain& domain, std::span<const Domain* const> earlier) {
  Clauses rules;
  if (!domain.repeated_by.empty()) rules = {"distinct", "sorted", "nonincreasing"};
  if (domain.type == Type::word && domain.range.high > 1) rules.emplace_back("distinct letters");
  if (!has_number(domain)) return rules;
  if (!domain.repeated_by.empty() && !domain.limit.empty()) rules.emplace_back("acyclic");
  const std::string x = domain.operand();
  for (const char* form :
       {"{0} != 0", "{0} % 2 = 0", "{0} % 2 = 1", "{0} % 3 = 0", "{0} <= position",
        "{0} < position", "{0} != position", "{0} > position"})
    rules.push_back(fmt::format(fmt::runtime(form), x));
  for (const Domain* other : earlier) {
    const std::string y = other->operand();
    for (const char* form : {"{1} >= {0}", "{1} > {0}", "{1} <= {0}", "{1} < {0}", "{1} != {0}",
                             "{0} >= {1}-1", "{0} <= {1}+1", "{0} <= 2*{1}", "2*{0} <= {1}",
                             "{0} <= {1}*({1}-1)/2", "{0} <= {1}*({1}+1)/2", "{0} <= {1}*({1}-1)",
                             "{0} <= {1}*{1}", "{0} % {1} = 0", "{1} % {0} = 0"})
      rules.push_back(fmt::format(fmt::runtime(form), x, y));
    for (const Domain* third : earlier) {
      if (third == other || !third->is_size) continue;
      for (const char* form :
           {"{0}+{1} <= {2}", "{0}+{1} <= {2}+1", "{0} <= {1}*{2}", "{0} <= {1}+{2}"})
        rules.push_back(fmt::format(fmt::runtime(form), x, y, third->operand()));
    }
  }
  return rules;
}

// Finds the rule that no valid input breaks and that explains the most rejections.
class RuleFinder {
 public:
  RuleFinder(const Draft& draft, Prober& prober, const Inputs& rejected)
      : draft_(draft), draft_bytes_(draft.text().size()), prober_(prober), rejected_(rejected) {
    const std::optional<Format> format = draft.parse();
    // The latest inputs have the widest values, so they end a wrong rule soonest.
    for (auto input = prober.valid_inputs().rbegin(); input != prober.valid_inputs().rend();
         ++input) {
      if (!format->check(*input)) valid_.push_back(&*input);
    }
  }

  std::optional<NewRule> find(const std::set<std::string>& refuted) {
    constexpr std::size_t kMaxEarlier = 8;
    refuted_ = &refuted;
    std::vector<const Domain*> earlier;
    for (std::size_t i = 0; i < draft_.pieces.size(); ++i) {
      const Piece& piece = draft_.pieces[i];
      if (piece.place == RulePlace::rounds) consider({i, "distinct"});
      if (piece.place == RulePlace::graph) {
        for (const char* rule :
             {"loopless", "simple", "directed, simple", "connected", "acyclic", "directed, acyclic",
              "u < v", "u <= v", "directed, path from 1 to all", "max degree 2", "max degree 3"})
          consider({i, rule});
      }
      if (!piece.domain || piece.domain->name.empty()) continue;
      for (const std::string& rule : rules_on_value(*piece.domain, earlier)) consider({i, rule});
      if (!has_number(*piece.domain)) continue;
      consider_limits(i, earlier);
      consider_single_mark(i);
      earlier.push_back(&*piece.domain);
      if (earlier.size() > kMaxEarlier) earlier.erase(earlier.begin() + kMaxEarlier / 2);
    }
    return best_;
  }

 private:
  // Nothing unless every valid input keeps the rule.
  std::optional<Format> format_if_kept(const NewRule& rule) {
    const std::optional<Format> format = with_rule(draft_, rule).parse();
    if (!format) return std::nullopt;
    const auto broken = std::ranges::find_if(
        valid_, [&](const std::string* input) { return format->check(*input).has_value(); });
    if (broken == valid_.end()) return format;
    std::rotate(valid_.begin(), broken, broken + 1);
    return std::nullopt;
  }

  void consider(const NewRule& rule) {
    if (refuted_->contains(rule.text) || !prober_.pay_for_rule(draft_bytes_)) return;
    const std::optional<Format> format = format_if_kept(rule);
    if (!format) return;
    const auto explained = std::ranges::count_if(
        rejected_, [&](const std::string& input) { return format->check(input).has_value(); });
    if (std::cmp_greater(explained, best_ ? best_->explained : 0))
      best_ = {rule.piece, rule.text, static_cast<std::size_t>(explained)};
  }

  // Rules with a constant, such as `x+width <= 13` and `sum a <= 1e9`. Each of the values reached
  // its own limit, so the constant is near to that.
  void consider_limits(std::size_t index, std::span<const Domain* const> earlier) {
    const Domain& domain = *draft_.pieces[index].domain;
    if (domain.is_size || !domain.limit.empty()) return;
    const auto consider_from = [&](std::size_t piece, const std::string& term, std::int64_t least) {
      for (std::int64_t more = 0; more <= 2 && least < INT64_MAX - 2; ++more)
        consider({piece, fmt::format("{} <= {}", term, write_number(least + more))});
    };
    for (const Domain* other : earlier) {
      const std::int64_t larger = std::max(domain.range.high, other->range.high);
      consider_from(index, other->operand() + "+" + domain.name, larger);
      consider_from(index, other->operand() + "*" + domain.name, larger);
    }
    for (std::size_t i = draft_.pieces.size(); i-- > index && !domain.repeated_by.empty();) {
      if (draft_.pieces[i].place != RulePlace::own_lines) continue;
      consider_from(i, "sum " + domain.name, domain.range.high);
      for (const Domain* other : earlier) {
        for (const char* sign : {"<=", "=", ">="})
          consider({i, fmt::format("sum {} {} {}", domain.name, sign, other->operand())});
      }
    }
  }

  // Such as the -1 of a root among parents.
  void consider_single_mark(std::size_t index) {
    const Domain& domain = *draft_.pieces[index].domain;
    if (domain.repeated_by.empty() || (domain.range.low != 0 && domain.range.low != -1)) return;
    for (std::size_t i = index + 1; i < draft_.pieces.size(); ++i) {
      if (draft_.pieces[i].place == RulePlace::own_lines)
        consider({i, fmt::format("count {} in {} = 1", domain.range.low, domain.name)});
    }
  }

  const Draft& draft_;
  std::size_t draft_bytes_;
  Prober& prober_;
  const Inputs& rejected_;
  std::vector<const std::string*> valid_;
  const std::set<std::string>* refuted_ = nullptr;
  std::optional<NewRule> best_;
};

// Where an unknown rule rejects most inputs, those that break any rule at all are rejected too.
bool may_explain_by_chance(const NewRule& rule, std::size_t inputs, std::size_t rejected) {
  constexpr double kUnlikely = 0.01;
  if (rejected == inputs) return 2 * rule.explained < rejected;
  const double chance_of_rejection =
      static_cast<double>(rejected - rule.explained) / static_cast<double>(inputs - rule.explained);
  return std::pow(chance_of_rejection, rule.explained + kBreakingInputs / 2) > kUnlikely;
}

}  // namespace

// No input breaks `permutation` alone while its values are distinct and tied to their count.
void untie_permutations(Draft& draft, Prober& prober) {
  for (std::size_t piece = 0; piece < draft.pieces.size(); ++piece) {
    for (const char* order : {"distinct", "increasing"}) {
      Draft untied = draft;
      Piece& array = untied.pieces[piece];
      if (std::erase(array.rules, "permutation") == 0) break;
      std::erase_if(array.rules,
                    [](const std::string& rule) { return rule.ends_with("position"); });
      array.rules.emplace_back(order);
      array.domain->limit.clear();
      array.domain->range.high = 2 * array.domain->range.high + 2;
      Draft tied = untied;
      tied.pieces[piece].domain = draft.pieces[piece].domain;
      if (is_broken_by_valid_input(tied, untied, prober)) draft = std::move(untied);
    }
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
    const std::optional<NewRule> rule = RuleFinder(draft, prober, rejected).find(refuted);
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
