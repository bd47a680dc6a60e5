// Generates answers to a validator's reads. Each site keeps one strategy for a whole input, so that
// rules such as "sorted", "distinct" and "as long as n" hold often enough, at any size.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "driver/problem/testlib/proxy/pattern.h"
#include "driver/problem/testlib/proxy/request.h"
#include "gen/patterns.h"

namespace refute::proxy {

class ValueGenerator {
 public:
  explicit ValueGenerator(const ProxyRequest& request) : request_(request), random_(request.seed) {}

  Random& random() { return random_; }

  std::int64_t integer(Site site, std::int64_t low, std::int64_t high) {
    if (request_.sizes.count(site) > 0) return size(low, high);
    SiteStrategy& strategy = strategy_of(site);
    const Wide max_distance =
        strategy.is_wide ? strategy.max_distance : request_.cap + 2 * Wide(strategy.seen.size());
    const Wide origin = std::clamp<Wide>(0, low, high);
    const auto from =
        within(strategy.is_signed || high <= 0 ? origin - max_distance : origin, low, high);
    const auto to = within(origin + max_distance, low, high);
    const Wide stride = (Wide(to) - from) / std::max<std::int64_t>(latest_size_, 1);
    const Wide step = random_.between<std::int64_t>(0, within(stride, 1, INT64_MAX - 1));
    const bool is_first = strategy.seen.empty();
    switch (strategy.rule) {
      case Rule::sorted:
        return within(is_first ? from + step : strategy.last + step, low, high);
      case Rule::increasing:
        return within(is_first ? from : strategy.last + std::max<Wide>(step, 1), low, high);
      case Rule::decreasing:
        return within(is_first ? to : strategy.last - std::max<Wide>(step, 1), low, high);
      case Rule::distinct:
        return unseen(strategy, from, to);
      case Rule::near_recent:
        if (!recent_.empty())
          return within(Wide(random_.pick(recent_)) + random_.chance(0.4), low, high);
        [[fallthrough]];
      default:
        return draw_value(random_, strategy.style, from, to);
    }
  }

  std::string word(Site site, const Pattern& pattern, bool may_have_spaces) {
    std::string text;
    for (const Piece& piece : pattern.pieces) {
      const std::int64_t length =
          pattern.is_one_piece() ? word_length(site, piece) : size(piece.least, piece.most);
      const std::string letters = letters_for(site, piece.alphabet, may_have_spaces);
      const auto count = std::size_t(std::min(length, request_.most_values + 1));
      SiteStrategy& strategy = strategy_of(site);
      for (const auto i :
           draw_values(random_, strategy.style, 0, letters.size() - 1, count, false)) {
        text += letter(strategy, letters, letters[i]);
      }
    }
    if (!pattern.endings.empty())
      text += word(site, random_.pick(pattern.endings), may_have_spaces);
    return text;
  }

  // Answers from the script are noted too, because later answers depend on them.
  void note(Site site, std::int64_t value) {
    if (request_.sizes.count(site) > 0) {
      latest_size_ = value;
      for (auto& [other, strategy] : strategies_) strategy.seen.clear();  // a new list begins
    }
    SiteStrategy& strategy = strategy_of(site);
    strategy.last = value;
    strategy.seen.insert(value);
    if (recent_.size() == kRecent) recent_.erase(recent_.begin());
    recent_.push_back(value);
  }
  void note_word(const std::string& text) { latest_length_ = std::int64_t(text.size()); }

 private:
  // A guess at the rule that the validator checks for a site. The patterns of a ValueStyle cannot
  // serve here, because the length of a list is not known while it is read.
  enum class Rule { sorted, increasing, decreasing, distinct, near_recent, none };
  static constexpr std::size_t kRecent = 4;

  struct SiteStrategy {
    Rule rule = Rule::none;
    ValueStyle style;  // for letters, and for integers that have no rule
    bool is_wide = false;
    bool is_signed = false;
    bool has_unique_capitals = false;
    Wide max_distance = 0;
    std::uint64_t word_seed = 0;  // seeds the choices for words
    Wide last = 0;
    std::set<std::int64_t> seen;
  };

  static std::int64_t within(Wide value, std::int64_t low, std::int64_t high) {
    return std::int64_t(std::clamp<Wide>(value, low, high));
  }

  SiteStrategy& strategy_of(Site site) {
    const auto [place, is_new] = strategies_.try_emplace(site);
    SiteStrategy& strategy = place->second;
    if (!is_new) return strategy;
    strategy.rule = std::min(Rule(random_.below(8)), Rule::none);
    if (random_.chance(0.6)) strategy.style = draw_style(random_, request_.extreme);
    strategy.is_wide = random_.between(0, 99) < request_.wide_percent;
    strategy.is_signed = random_.chance(0.6);
    strategy.has_unique_capitals = random_.chance(0.5);
    strategy.max_distance = Wide(1) << (random_.chance(0.5) ? 64 : random_.between(3, 24));
    strategy.word_seed = random_.next();
    return strategy;
  }

  std::int64_t size(std::int64_t low, std::int64_t high) {
    const std::int64_t from = within(0, low, high);
    const std::int64_t to = within(request_.cap, from, high);
    if (request_.extreme) return random_.chance(0.8) ? to : from;
    if (random_.chance(0.6)) return random_.between(from, to);
    return within(from + Wide(std::pow(double(to - from) + 2, random_.fraction())) - 1, from, to);
  }

  std::int64_t unseen(const SiteStrategy& strategy, std::int64_t from, std::int64_t to) {
    std::int64_t value = random_.between(from, to);
    // After many misses, a linear search finds the last values of a permutation quickly.
    for (std::size_t step = 0; step < strategy.seen.size() && strategy.seen.count(value) > 0;
         ++step) {
      value = step < 64 ? random_.between(from, to) : value == to ? from : value + 1;
    }
    return value;
  }

  std::int64_t word_length(Site site, const Piece& piece) {
    Random choices(strategy_of(site).word_seed);
    const std::uint64_t way = choices.below(4);
    std::int64_t length = -1;
    if (way < 2 && !recent_.empty()) length = way == 0 ? recent_.back() : choices.pick(recent_);
    if (way == 2) length = latest_length_;
    const bool fits = length >= piece.least && length <= std::min(piece.most, request_.most_values);
    return fits ? length : size(piece.least, piece.most);
  }

  // A large alphabet is usually reduced to one class, and any alphabet may be cut to a few letters.
  std::string letters_for(Site site, std::string alphabet, bool may_have_spaces) {
    Random choices(strategy_of(site).word_seed, 1);
    const auto keep_only = [&](char first, char last) {
      std::string kept;
      for (const char c : alphabet) kept.append(c >= first && c <= last ? 1 : 0, c);
      if (!kept.empty()) alphabet = kept;
    };
    if (!may_have_spaces) keep_only('!', '~');
    if (alphabet.size() > 40 && choices.chance(0.8)) {
      const char* range = choices.pick(std::vector<const char*>{"az", "az", "AZ", "09"});
      keep_only(range[0], range[1]);
    }
    if (choices.chance(0.6)) choices.shuffle(alphabet);
    if (alphabet.empty()) return "a";
    return choices.chance(0.5) ? alphabet : alphabet.substr(0, 1 + choices.below(4));
  }

  // In some inputs a capital among other characters appears only once, like the 'S' of a maze.
  char letter(SiteStrategy& strategy, const std::string& letters, char c) {
    const auto is_not_capital = [](char other) { return other < 'A' || other > 'Z'; };
    const bool has_unique_capitals = strategy.has_unique_capitals && letters.size() <= 8 &&
                                     std::any_of(letters.begin(), letters.end(), is_not_capital);
    while (has_unique_capitals && !is_not_capital(c) &&
           (random_.chance(0.5) || !strategy.seen.insert(c).second)) {
      c = random_.pick(letters);
    }
    return c;
  }

  const ProxyRequest& request_;
  Random random_;
  std::map<Site, SiteStrategy> strategies_;
  std::vector<std::int64_t> recent_;
  std::int64_t latest_size_ = 1;
  std::int64_t latest_length_ = -1;
};

}  // namespace refute::proxy
