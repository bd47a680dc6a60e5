#include "gen/infer/rules/clauses.h"

#include <fmt/format.h>

#include "gen/format/decimal.h"
#include "gen/format/expression.h"

namespace refute::inference {

std::string write_number(std::int64_t number) {
  if (number == format::kInt64.high) return "2^63-1";
  if (number == format::kInt64.low) return "-2^63";
  std::string text = std::to_string(number);
  const std::size_t zeros = text.size() - text.find_last_not_of('0') - 1;
  return number == 0 || zeros < 6
             ? text
             : fmt::format("{}e{}", text.substr(0, text.size() - zeros), zeros);
}

std::string write_lowest_of(std::int64_t digits) { return fmt::format("1-10^{}", digits); }
std::string write_highest_of(std::int64_t digits) { return fmt::format("10^{}-1", digits); }

std::string write_fixed(std::string_view word) {
  return format::is_integer(word) ? std::string(word) : fmt::format("\"{}\"", word);
}

std::string write_content(std::int64_t content, bool is_letter) {
  return is_letter ? fmt::format("\"{}\"", static_cast<char>(content)) : std::to_string(content);
}

std::string with_offset(const std::string& text, std::int64_t offset) {
  return offset == 0 ? text : fmt::format("{}{:+}", text, offset);
}

}  // namespace refute::inference
