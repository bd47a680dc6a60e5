#include "gen/infer/probe/rule_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace refute::inference {
namespace {

using format::Type;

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
       {"{0} != 0", "{0} != 1", "{0} % 2 = 0", "{0} % 2 = 1", "{0} % 3 = 0", "{0} <= position",
        "{0} < position", "{0} != position", "{0} > position"})
    rules.push_back(fmt::format(fmt::runtime(form), x));
  for (const Domain* other : earlier) {
    const std::string y = other->operand();
    for (const char* form : {"{1} >= {0}", "{1} > {0}", "{1} <= {0}", "{1} < {0}", "{1} != {0}",
                             "{0} >= {1}-1", "{0} <= {1}+1", "{0} <= 2*{1}", "2*{0} <= {1}",
                             "{0} <= {1}*({1}-1)/2", "{0} <= {1}*({1}+1)/2", "{0} <= {1}*({1}-1)",
                             "{0} <= {1}*{1}", "{0} <= 2^{1}", "{0} % {1} = 0", "{1} % {0} = 0"})
      rules.push_back(fmt::format(fmt::runtime(form), x, y));
    // Such as the times at which people come and leave, which all differ.
    if (!domain.counted_by.empty() && other->counted_by == domain.counted_by)
      rules.push_back(fmt::format("(count {0} in {1}) = 0, (count {1} in {0}) = 0", y, x));
    for (const Domain* third : earlier) {
      if (third == other || !third->is_size) continue;
      for (const char* form :
           {"{0}+{1} <= {2}", "{0}+{1} <= {2}+1", "{0} <= {1}*{2}", "{0} <= {1}+{2}"})
        rules.push_back(fmt::format(fmt::runtime(form), x, y, third->operand()));
    }
  }
  return rules;
}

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
      consider_marks(i);
      if (!has_number(*piece.domain)) continue;
      consider_limits(i, earlier);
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
    if (domain.is_size) return;
    if (!domain.limit.empty()) {
      // A code such as 1 or 2 stays below a size only by chance.
      return consider(
          {index, fmt::format("{} <= {}", domain.name, write_number(domain.range.high))});
    }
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
      consider({i, fmt::format("sum {} = 100", domain.name)});  // percentages
      for (const Domain* other : earlier) {
        for (const char* sign : {"<=", "=", ">="})
          consider({i, fmt::format("sum {} {} {}", domain.name, sign, other->operand())});
      }
    }
  }

  // Such as the -1 of a root among parents, or the start in a map.
  void consider_marks(std::size_t index) {
    constexpr std::size_t kFewLetters = 6;
    const Domain& domain = *draft_.pieces[index].domain;
    Clauses rules;
    if (domain.type == Type::integer && !domain.repeated_by.empty() &&
        (domain.range.low == 0 || domain.range.low == -1))
      rules.push_back(fmt::format("count {} in {} = 1", domain.range.low, domain.name));
    for (const char letter : domain.letters) {
      if (domain.type != Type::word || domain.letters.size() > kFewLetters) break;
      for (const char* sign : {"<=", ">="})
        rules.push_back(
            fmt::format("count {} in {} {} 1", write_content(letter, true), domain.name, sign));
    }
    for (std::size_t i = index + 1; i < draft_.pieces.size(); ++i) {
      if (draft_.pieces[i].place != RulePlace::own_lines) continue;
      for (const std::string& rule : rules) consider({i, rule});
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

}  // namespace

Draft with_rule(Draft draft, const NewRule& rule) {
  Clauses& rules = draft.pieces[rule.piece].rules;
  for (const auto part : std::views::split(std::string_view(rule.text), std::string_view(", "))) {
    const std::string text(part.begin(), part.end());
    if (std::ranges::count(rules, text) == 0) rules.push_back(text);
  }
  return draft;
}

std::optional<NewRule> find_rule(const Draft& draft, Prober& prober, const Inputs& rejected,
                                 const std::set<std::string>& refuted) {
  return RuleFinder(draft, prober, rejected).find(refuted);
}

}  // namespace refute::inference
