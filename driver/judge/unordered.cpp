#include "driver/judge/unordered.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <compare>
#include <vector>

#include "driver/judge/compare.h"
#include "gen/text.h"

namespace refute {
namespace {

// A word, or a line without the blanks around it.
using Item = std::string_view;

// Under a tolerance, lines that start with nearly equal reals may sort differently in the two
// outputs. A line's match is sought among this many.
constexpr std::ptrdiff_t kNearlyEqualItems = 1000;

class ItemOrder {
 public:
  explicit ItemOrder(const Comparison& comparison) : by_words_(comparison) {
    by_words_.mode = CompareMode::tokens;
  }

  bool has_tolerance() const {
    return by_words_.absolute_tolerance > 0 || by_words_.relative_tolerance > 0;
  }
  bool matches(Item expected, Item actual) const {
    return !first_difference(expected, actual, by_words_);
  }

  bool operator()(Item a, Item b) const {
    while (!a.empty() || !b.empty()) {
      const std::partial_ordering order = compare_words(take_word(a), take_word(b));
      if (std::is_neq(order)) return std::is_lt(order);
    }
    return false;
  }

 private:
  std::optional<double> number_in(std::string_view word) const {
    if (!has_tolerance()) return std::nullopt;
    const auto value = parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  std::partial_ordering compare_words(std::string_view a, std::string_view b) const {
    const std::optional<double> first = number_in(a);
    const std::optional<double> second = number_in(b);
    if (first != second) return first <=> second;
    if (!by_words_.ignore_case) return a <=> b;
    return std::lexicographical_compare_three_way(
        a.begin(), a.end(), b.begin(), b.end(),
        [](unsigned char x, unsigned char y) { return std::tolower(x) <=> std::tolower(y); });
  }

  Comparison by_words_;
};

std::vector<Item> sorted_items(std::string_view text, CompareMode mode, const ItemOrder& order) {
  std::vector<Item> items;
  while (!text.empty()) {
    Item item = mode == CompareMode::unordered_lines ? trim_end(take_line(text)) : take_word(text);
    while (!item.empty() && is_blank(item.front())) item.remove_prefix(1);
    if (!item.empty()) items.push_back(item);
  }
  std::ranges::stable_sort(items, order);
  return items;
}

}  // namespace

std::optional<Difference> unordered_difference(std::string_view expected, std::string_view actual,
                                               const Comparison& comparison) {
  const ItemOrder order(comparison);
  const std::vector<Item> wanted = sorted_items(expected, comparison.mode, order);
  std::vector<Item> given = sorted_items(actual, comparison.mode, order);

  auto next_wanted = wanted.begin();
  auto next_given = given.begin();
  const std::ptrdiff_t reach = order.has_tolerance() ? kNearlyEqualItems : 1;
  for (; next_wanted != wanted.end(); ++next_wanted, ++next_given) {
    const auto last = next_given + std::min(reach, given.end() - next_given);
    const auto match = std::find_if(next_given, last,
                                    [&](Item item) { return order.matches(*next_wanted, item); });
    if (match == last) break;
    std::rotate(next_given, match, match + 1);
  }
  if (next_wanted == wanted.end() && next_given == given.end()) return std::nullopt;

  std::vector<Item> missing;
  std::vector<Item> extra;
  while (next_wanted != wanted.end() && next_given != given.end()) {
    if (order.matches(*next_wanted, *next_given)) {
      ++next_wanted, ++next_given;
    } else if (order(*next_wanted, *next_given)) {
      missing.push_back(*next_wanted++);
    } else {
      extra.push_back(*next_given++);
    }
  }
  missing.insert(missing.end(), next_wanted, wanted.end());
  extra.insert(extra.end(), next_given, given.end());
  const auto first_of = [](const std::vector<Item>& items, std::string_view text) {
    return span_of(items.empty() ? text.substr(text.size()) : items.front(), text);
  };
  return Difference{first_of(missing, expected), first_of(extra, actual)};
}

}  // namespace refute
