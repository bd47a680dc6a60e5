// How the value of a variable is written and read.
#include <fmt/format.h>

#include "gen/format/decimal.h"
#include "gen/format/model.h"
#include "gen/text.h"

namespace refute::format {

std::string Variable::print(std::int64_t number) const {
  return digits > 0 ? fmt::format("{:0{}}", number, digits) : print_scaled(number, decimals);
}

std::optional<Wide> Variable::number_of(std::string_view text) const {
  if (type == Type::word) return text.size();
  if (digits > 0) return text.size() == digits ? parse_number<std::uint64_t>(text) : std::nullopt;
  if (type == Type::big_integer) {
    const bool fits = format::is_integer(text) &&
                      std::is_lteq(compare_integers(members[0], text)) &&
                      std::is_lteq(compare_integers(text, members[1]));
    return fits ? std::optional<Wide>(0) : std::nullopt;
  }
  if (type == Type::set && std::ranges::count(members, text) == 0) return std::nullopt;
  return is_numeric ? parse_scaled(text, decimals) : 0;
}

}  // namespace refute::format
