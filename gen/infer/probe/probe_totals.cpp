// Finds the limits on several sizes together, such as `n*m <= 1e6` and `sum n <= 2e5`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gen/infer/probe/limit_search.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

// A total that may be as large as the last of these is taken to have no limit.
constexpr std::array<std::int64_t, 8> kTotalLandmarks = {100,     1000,    10'000,    100'000,
                                                         200'000, 500'000, 1'000'000, 1'100'000};
constexpr std::int64_t kModestProduct = 1'000'000;

Draft with_size(Draft draft, const Domain& size, std::int64_t value) {
  draft[size.key].limit.clear();
  draft[size.key].range = {value, value};
  return draft;
}

std::int64_t divide_up(std::int64_t total, std::int64_t parts) {
  return (total + parts - 1) / parts;
}

// The largest total up to `most` that is accepted. `inputs_with` gives inputs that have at least
// that total, and little more.
std::int64_t find_total(Prober& prober, std::int64_t good, std::int64_t most,
                        const std::function<Draft(std::int64_t)>& inputs_with) {
  std::vector<std::int64_t> landmarks = {good + 1};
  for (const std::int64_t landmark : kTotalLandmarks) {
    if (landmark > good + 1) landmarks.push_back(std::min(landmark, most));
  }
  return find_largest(good, landmarks, [&](std::int64_t total) {
    return prober.ask_smallest(inputs_with(total)) == Answer::accepted;
  });
}

// Two factors within these ranges, whose product is `total` or only a little more.
std::pair<std::int64_t, std::int64_t> factors_of(std::int64_t total, Range first, Range second) {
  constexpr std::int64_t kTries = 2000;
  std::pair best(first.high, second.high);
  const std::int64_t least = std::max({first.low, divide_up(total, second.high), std::int64_t{1}});
  for (std::int64_t one = least; one <= std::min(first.high, least + kTries); ++one) {
    const std::int64_t other = std::max(second.low, divide_up(total, one));
    if (one * other < best.first * best.second) best = {one, other};
  }
  return best;
}

bool can_vary(const Domain& domain) {
  return domain.is_size && domain.range.low < domain.range.high;
}

// Whether the input grows with the product of the two, as a grid does.
bool are_nested(const Draft& draft, const Domain& first, const Domain& second) {
  const auto bytes = [&](std::int64_t a, std::int64_t b) -> std::int64_t {
    const auto format =
        with_size(with_size(draft, first, first.range.low + a), second, second.range.low + b)
            .parse();
    return format ? format->least_bytes() : 0;
  };
  return bytes(1, 1) > 0 && bytes(1, 2) > 0 && bytes(2, 1) > 0 &&
         bytes(2, 2) - bytes(2, 1) > bytes(1, 2) - bytes(1, 1);
}

class TotalFinder {
 public:
  TotalFinder(Draft& draft, Prober& prober) : draft_(draft), prober_(prober) {}

  void run() {
    std::vector<Domain*> sizes = draft_.domains();
    std::erase_if(sizes, [](const Domain* domain) { return !can_vary(*domain); });
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (sizes[i]->name.empty()) continue;
      for (std::size_t j = 0; j < i; ++j) {
        if (!sizes[j]->name.empty() && sizes[j]->repeated_by == sizes[i]->repeated_by)
          limit_pair(*sizes[j], *sizes[i]);
      }
    }
    for (const Domain* size : sizes) {
      if (!size->name.empty() && !size->repeated_by.empty() && size->limit.empty() &&
          std::ranges::count(factors_, size) == 0)
        limit_sum(*size);
    }
  }

 private:
  Draft with_product(const Domain& first, const Domain& second, std::int64_t product) const {
    const auto [one, other] = factors_of(product, first.range, second.range);
    return with_size(with_size(draft_, first, one), second, other);
  }

  void limit_pair(const Domain& first, const Domain& second) {
    if (!second.limit.empty() || first.has_no_limit || second.has_no_limit) {
      if (second.limit.empty() && are_nested(draft_, first, second))
        add_pair_rule(first, "*", second, kModestProduct);
      return;
    }
    const std::int64_t larger = std::max(first.range.high, second.range.high);
    if (are_nested(draft_, first, second)) return limit_product(first, second, larger);
    const auto with_sum = [&](std::int64_t sum) {
      const std::int64_t one = std::min(first.range.high, sum - second.range.low);
      return with_size(with_size(draft_, first, one), second, sum - one);
    };
    // Such a limit is nearly always the limit of each of them too.
    const std::int64_t sum = larger + std::max(first.range.low, second.range.low);
    if (sum < first.range.high + second.range.high && larger % 10 != 0 &&
        prober_.ask_smallest(with_sum(sum + 1)) == Answer::rejected)
      add_pair_rule(first, "+", second, sum);
  }

  void limit_product(const Domain& first, const Domain& second, std::int64_t good) {
    const std::int64_t most = first.range.high * second.range.high;
    const std::int64_t limit = find_total(prober_, good, most, [&](std::int64_t total) {
      return with_product(first, second, total);
    });
    const bool is_limited = limit < std::min(most, kTotalLandmarks.back());
    if (is_limited) add_pair_rule(first, "*", second, limit);
    if (!is_limited || first.repeated_by.empty()) return;
    const Domain& rounds = draft_[first.repeated_by];
    if (rounds.range.high < 2) return;
    const Draft twice = with_size(with_product(first, second, limit / 2 + 1), rounds, 2);
    if (prober_.ask_smallest(twice) != Answer::rejected) return;
    add_sum_rule(first.operand() + "*" + second.operand(), limit);
    factors_.insert(factors_.end(), {&first, &second});
  }

  void limit_sum(const Domain& size) {
    const Domain& rounds = draft_[size.repeated_by];
    if (rounds.range.high < 2) return;
    if (size.has_no_limit) return add_sum_rule(size.operand(), size.range.high);
    const std::int64_t most = rounds.range.high * size.range.high;
    const std::int64_t good = std::max(size.range.high, rounds.range.high * size.range.low);
    if (good >= most) return;
    const std::int64_t limit = find_total(prober_, good, most, [&](std::int64_t total) {
      const auto [count, each] = factors_of(total, rounds.range, size.range);
      return with_size(with_size(draft_, rounds, count), size, each);
    });
    if (limit < std::min(most, kTotalLandmarks.back())) add_sum_rule(size.operand(), limit);
  }

  void add_pair_rule(const Domain& first, const char* sign, const Domain& second,
                     std::int64_t limit) {
    add_rule(draft_.piece_of(second.key).rules, fmt::format("{}{}{} <= {}", first.operand(), sign,
                                                            second.operand(), write_number(limit)));
  }

  void add_sum_rule(const std::string& term, std::int64_t limit) {
    add_rule(draft_.pieces.back().rules, fmt::format("sum {} <= {}", term, write_number(limit)));
  }

  // Inputs with a larger total may all have been rejected for another reason.
  void add_rule(Clauses& rules, const std::string& rule) {
    const std::string subject = rule.substr(0, rule.find('<') + 1);
    if (std::ranges::any_of(rules,
                            [&](const std::string& old) { return old.starts_with(subject); }))
      return;
    const std::optional<Format> without = draft_.parse();
    rules.push_back(rule);
    const std::optional<Format> with = draft_.parse();
    if (!with || !without || any_breaks_rule(prober_.valid_inputs(), *with, *without) ||
        any_breaks_rule(prober_.examples(), *with, *without))
      rules.pop_back();
  }

  Draft& draft_;
  Prober& prober_;
  std::vector<const Domain*> factors_;  // of a product whose sum is limited
};

}  // namespace

void limit_sizes_together(Draft& draft, Prober& prober) { TotalFinder(draft, prober).run(); }

}  // namespace refute::inference
