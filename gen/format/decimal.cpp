#include "gen/format/decimal.h"

#include <vector>

#include "gen/text.h"

namespace refute::format {
namespace {

bool are_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool is_negative(std::string_view a) { return a.starts_with('-'); }
std::string_view magnitude(std::string_view a) { return a.substr(is_negative(a) ? 1 : 0); }
int digit_at(std::string_view digits, std::size_t place) {
  return digits[digits.size() - 1 - place] - '0';
}

// `places`, lowest first, may be negative or above nine, but their total is not negative.
std::string carry(const std::vector<std::int64_t>& places, bool negative) {
  std::string text;
  std::int64_t carried = 0;
  for (const std::int64_t place : places) {
    const std::int64_t digit = ((place + carried) % 10 + 10) % 10;
    carried = (place + carried - digit) / 10;
    text += static_cast<char>('0' + digit);
  }
  while (text.size() > 1 && text.back() == '0') text.pop_back();
  std::ranges::reverse(text);
  return negative ? negate_integer(text) : text;
}

}  // namespace

bool is_integer(std::string_view text) {
  return are_digits(magnitude(text)) && (text == "0" || magnitude(text)[0] != '0');
}

std::strong_ordering compare_integers(std::string_view a, std::string_view b) {
  if (is_negative(a) != is_negative(b)) return is_negative(b) <=> is_negative(a);
  if (is_negative(a)) std::swap(a, b);
  return a.size() != b.size() ? a.size() <=> b.size() : a <=> b;
}

std::string negate_integer(std::string_view a) {
  return is_negative(a) || a == "0" ? std::string(magnitude(a)) : "-" + std::string(a);
}

std::string add_integers(std::string_view a, std::string_view b) {
  if (std::is_lt(compare_integers(magnitude(a), magnitude(b)))) std::swap(a, b);
  const int sign = is_negative(a) == is_negative(b) ? 1 : -1;
  std::vector<std::int64_t> places(a.size() + 1);
  for (std::size_t i = 0; i < magnitude(a).size(); ++i) places[i] = digit_at(a, i);
  for (std::size_t i = 0; i < magnitude(b).size(); ++i) places[i] += sign * digit_at(b, i);
  return carry(places, is_negative(a));
}

std::string multiply_integers(std::string_view a, std::string_view b) {
  std::vector<std::int64_t> places(a.size() + b.size());
  for (std::size_t i = 0; i < magnitude(a).size(); ++i) {
    for (std::size_t j = 0; j < magnitude(b).size(); ++j) {
      places[i + j] += digit_at(a, i) * digit_at(b, j);
    }
  }
  return carry(places, is_negative(a) != is_negative(b));
}

std::optional<Wide> parse_scaled(std::string_view text, std::size_t decimals) {
  const std::string_view digits = magnitude(text);
  // Nearly every token takes this short way.
  if (decimals == 0 && !digits.empty() && digits[0] != '0') {
    if (const auto number = parse_number<std::int64_t>(text)) return *number;
  }
  const std::string_view whole = digits.substr(0, digits.find('.'));
  const std::string_view fraction = digits.substr(std::min(whole.size() + 1, digits.size()));
  if (is_negative(whole) || !is_integer(whole) || fraction.size() > decimals ||
      (whole.size() < digits.size() && !are_digits(fraction))) {
    return std::nullopt;
  }
  Wide value = 0;
  const auto append = [&](char digit) {
    value = value >= kHuge / 10 ? kHuge : value * 10 + (digit - '0');
  };
  for (const char digit : whole) append(digit);
  for (std::size_t i = 0; i < decimals; ++i) append(i < fraction.size() ? fraction[i] : '0');
  if (text == "-0") return std::nullopt;
  return is_negative(text) ? -value : value;
}

std::string print_scaled(std::int64_t scaled, std::size_t decimals) {
  std::string text = std::to_string(scaled);
  if (decimals == 0) return text;
  const std::size_t digits = magnitude(text).size();
  if (digits <= decimals) text.insert(text.size() - digits, decimals + 1 - digits, '0');
  text.insert(text.size() - decimals, 1, '.');
  return text;
}

std::size_t count_decimals(std::string_view text) {
  const std::size_t point = text.find('.');
  return point == std::string_view::npos ? 0 : text.size() - point - 1;
}

}  // namespace refute::format
