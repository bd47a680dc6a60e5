// Makes up answers to a validator's reads. Each site keeps one manner for a whole input, so that
// rules such as "sorted", "distinct" and "as long as n" hold often enough, at any size.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "driver/problem/testlib/proxy/order.h"
#include "driver/problem/testlib/proxy/pattern.h"
#include "gen/random.h"

namespace refute::proxy {

class Inventor {
 public:
  explicit Inventor(const ProxyRequest& order) : order_(order), dice_(order.seed) {}

  Random& dice() { return dice_; }

  std::int64_t integer(Site site, std::int64_t low, std::int64_t high) {
    if (order_.sizes.count(site) > 0) return size(low, high);
    Habit& habit = habit_of(site);
    const Wide reach = habit.is_wide ? habit.reach : order_.cap + 2 * Wide(habit.seen.size());
    const Wide origin = std::clamp<Wide>(0, low, high);
    const auto from = within(habit.is_signed || high <= 0 ? origin - reach : origin, low, high);
    const auto to = within(origin + reach, low, high);
    const Wide stride = (Wide(to) - from) / std::max<std::int64_t>(latest_size_, 1);
    const Wide step = dice_.between<std::int64_t>(0, within(stride, 1, INT64_MAX - 1));
    const bool is_first = habit.seen.empty();
    switch (habit.manner) {
      case Manner::rising:
        return within(is_first ? from + step : habit.last + step, low, high);
      case Manner::strictly_rising:
        return within(is_first ? from : habit.last + std::max<Wide>(step, 1), low, high);
      case Manner::falling:
        return within(is_first ? to : habit.last - std::max<Wide>(step, 1), low, high);
      case Manner::distinct:
        return unseen(habit, from, to);
      case Manner::ends:
        return within(dice_.chance(0.5) ? from + small_offset() : to - small_offset(), low, high);
      case Manner::echo:
        if (!recent_.empty()) return within(dice_.pick(recent_) + small_offset(), low, high);
        [[fallthrough]];
      default:
        return dice_.between(from, to);
    }
  }

  std::string word(Site site, const Pattern& pattern, bool may_have_spaces) {
    std::string text;
    for (const Piece& piece : pattern.pieces) {
      const std::int64_t length =
          pattern.is_one_piece() ? word_length(site, piece) : size(piece.least, piece.most);
      const std::string letters = letters_for(site, piece.alphabet, may_have_spaces);
      for (std::int64_t i = 0; i < std::min(length, order_.most_values + 1); ++i) {
        text += letter(habit_of(site), letters);
      }
    }
    if (!pattern.endings.empty()) text += word(site, dice_.pick(pattern.endings), may_have_spaces);
    return text;
  }

  // Every answer is noted, the script's too, since later ones follow on from it.
  void note(Site site, std::int64_t value) {
    if (order_.sizes.count(site) > 0) {
      latest_size_ = value;
      for (auto& [other, habit] : habits_) habit.seen.clear();  // a new list begins
    }
    Habit& habit = habit_of(site);
    habit.last = value;
    habit.seen.insert(value);
    if (recent_.size() == kRecent) recent_.erase(recent_.begin());
    recent_.push_back(value);
  }
  void note_word(const std::string& text) { latest_length_ = std::int64_t(text.size()); }

 private:
  using Wide = __int128_t;
  enum class Manner { any, any_too, rising, strictly_rising, falling, distinct, ends, echo, count };
  static constexpr std::size_t kRecent = 4;

  struct Habit {
    Manner manner = Manner::any;
    bool is_wide = false;
    bool is_signed = false;
    bool has_landmarks = false;
    Wide reach = 0;
    std::uint64_t taste = 0;  // seeds the choices for words
    Wide last = 0;
    std::set<std::int64_t> seen;
  };

  static std::int64_t within(Wide value, std::int64_t low, std::int64_t high) {
    return std::int64_t(std::clamp<Wide>(value, low, high));
  }

  Habit& habit_of(Site site) {
    const auto [place, is_new] = habits_.try_emplace(site);
    Habit& habit = place->second;
    if (!is_new) return habit;
    habit.manner = Manner(dice_.below(std::uint64_t(Manner::count)));
    habit.is_wide = dice_.between(0, 99) < order_.wide_percent;
    habit.is_signed = dice_.chance(0.6);
    habit.has_landmarks = dice_.chance(0.5);
    habit.reach = Wide(1) << (dice_.chance(0.5) ? 64 : dice_.between(3, 24));
    habit.taste = dice_.next();
    return habit;
  }

  Wide small_offset() { return dice_.chance(0.6) ? 0 : 1; }

  std::int64_t size(std::int64_t low, std::int64_t high) {
    const std::int64_t from = within(0, low, high);
    const std::int64_t to = within(order_.cap, from, high);
    if (order_.extreme) return dice_.chance(0.8) ? to : from;
    if (dice_.chance(0.6)) return dice_.between(from, to);
    return within(from + Wide(std::pow(double(to - from) + 2, dice_.fraction())) - 1, from, to);
  }

  std::int64_t unseen(const Habit& habit, std::int64_t from, std::int64_t to) {
    std::int64_t value = dice_.between(from, to);
    // Looking near a value that was taken makes the last of a permutation cheap to find.
    for (std::size_t step = 0; step < habit.seen.size() && habit.seen.count(value) > 0; ++step) {
      value = step < 64 ? dice_.between(from, to) : value == to ? from : value + 1;
    }
    return value;
  }

  std::int64_t word_length(Site site, const Piece& piece) {
    Random taste(habit_of(site).taste);
    const std::uint64_t way = taste.below(4);
    std::int64_t length = -1;
    if (way < 2 && !recent_.empty()) length = way == 0 ? recent_.back() : taste.pick(recent_);
    if (way == 2) length = latest_length_;
    const bool fits = length >= piece.least && length <= std::min(piece.most, order_.most_values);
    return fits ? length : size(piece.least, piece.most);
  }

  // A wide alphabet is mostly narrowed to one class, and any alphabet may be cut to a few letters.
  std::string letters_for(Site site, std::string alphabet, bool may_have_spaces) {
    Random taste(habit_of(site).taste, 1);
    const auto keep_only = [&](char first, char last) {
      std::string kept;
      for (const char c : alphabet) kept.append(c >= first && c <= last ? 1 : 0, c);
      if (!kept.empty()) alphabet = kept;
    };
    if (!may_have_spaces) keep_only('!', '~');
    if (alphabet.size() > 40 && taste.chance(0.8)) {
      const char* range = taste.pick(std::vector<const char*>{"az", "az", "AZ", "09"});
      keep_only(range[0], range[1]);
    }
    if (taste.chance(0.6)) taste.shuffle(alphabet);
    if (alphabet.empty()) return "a";
    return taste.chance(0.5) ? alphabet : alphabet.substr(0, 1 + taste.below(4));
  }

  // In some inputs a capital among other marks comes only once, like a maze's 'S'.
  char letter(Habit& habit, const std::string& letters) {
    const auto is_mark = [](char c) { return c < 'A' || c > 'Z'; };
    const bool has_landmarks = habit.has_landmarks && letters.size() <= 8 &&
                               std::any_of(letters.begin(), letters.end(), is_mark);
    char c = dice_.pick(letters);
    while (has_landmarks && !is_mark(c) && (dice_.chance(0.5) || !habit.seen.insert(c).second)) {
      c = dice_.pick(letters);
    }
    return c;
  }

  const ProxyRequest& order_;
  Random dice_;
  std::map<Site, Habit> habits_;
  std::vector<std::int64_t> recent_;
  std::int64_t latest_size_ = 1;
  std::int64_t latest_length_ = -1;
};

}  // namespace refute::proxy
