// A sample such as `1234` may stand for a number of a thousand digits, or for a string of digits.
#include <array>
#include <limits>

#include "gen/infer/columns/comparisons.h"
#include "gen/infer/probe/limit_search.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

using format::Type;

bool accepts(Prober& prober, const Domain& domain, const std::string& text) {
  return ask_edits(prober, domain, text) == Answer::accepted;
}

bool is_plain_number(const Domain& domain) {
  return domain.type == Type::integer && !domain.is_size && !domain.is_part && domain.limit.empty();
}

// Nothing unless the validator limits it by a number of digits.
std::optional<std::int64_t> most_digits(Prober& prober, const Domain& number) {
  if (!number.has_no_limit) {
    const std::int64_t digits = std::ssize(std::to_string(number.range.high));
    return digits > 1 && is_all_nines(number.range.high) ? std::optional(digits) : std::nullopt;
  }
  return find_digit_limit(
      [&](const std::string& digits) { return accepts(prober, number, digits); });
}

// A validator that only converts the text to a number takes any number of leading zeros, although
// the statement allows none.
bool is_digit_string(Prober& prober, const Domain& number, std::int64_t digits) {
  const std::string rest(digits - 1, '1');
  return number.range.low >= 0 && accepts(prober, number, "0" + rest) &&
         !accepts(prober, number, "00" + rest) && !accepts(prober, number, "-1");
}

std::optional<Domain> with_all_digits(Prober& prober, Domain number) {
  const std::optional<std::int64_t> digits = most_digits(prober, number);
  if (!digits) return std::nullopt;
  number.has_no_limit = false;
  if (is_digit_string(prober, number, *digits)) {
    number.type = Type::word;
    number.is_size = true;
    number.letters = {'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'};
    number.range = {std::ssize(std::to_string(number.range.low)), *digits};
    return number;
  }
  if (*digits <= std::numeric_limits<std::int64_t>::digits10) return std::nullopt;
  const std::string lowest = "-" + std::string(*digits, '9');
  const bool is_signed = accepts(prober, number, lowest) && !accepts(prober, number, lowest + "9");
  number.type = Type::big_integer;
  number.big_range = (is_signed ? write_lowest_of(*digits) : write_number(number.range.low)) +
                     ".." + write_highest_of(*digits);
  return number;
}

// With `l <= r`, the validator refuses a long l alone. So l gets the digits of r.
void widen_compared_number(Draft& draft, const Domain& big) {
  if (big.type != Type::big_integer) return;
  for (Domain* other : draft.domains()) {
    if (!is_plain_number(*other)) continue;
    const Domain before = *other;
    other->type = Type::big_integer;
    other->has_no_limit = false;
    other->big_range =
        write_number(before.range.low) + big.big_range.substr(big.big_range.find(".."));
    if (draft.parse()) return;
    *other = before;
  }
}

}  // namespace

void widen_digits(Draft& draft, Prober& prober) {
  constexpr double kChanceLoss = 0.2;  // of the share of valid inputs
  for (Domain* domain : draft.domains()) {
    if (!is_plain_number(*domain)) continue;
    const std::optional<Domain> wider = with_all_digits(prober, *domain);
    if (!wider) continue;
    Draft changed = draft;
    changed[domain->key] = *wider;
    // Formats have no arithmetic on such values, so a rule on this one may stand in the way.
    if (!changed.parse()) widen_compared_number(changed, *wider);
    if (!changed.parse() || prober.valid_share(changed) + kChanceLoss < prober.valid_share(draft))
      continue;
    for (const Domain* result : changed.domains()) draft[result->key] = *result;
  }
}

}  // namespace refute::inference

std::optional<std::int64_t> refute::find_digit_limit(
    const std::function<bool(const std::string&)>& accepts) {
  constexpr std::int64_t kOfInt64 = std::numeric_limits<std::int64_t>::digits10;
  constexpr std::int64_t kOfPython = 4300;  // Its int() reads no more, whatever the statement says.
  // A validator may convert longer numbers so slowly that it seems to refuse them.
  constexpr std::array<std::int64_t, 8> kLandmarks = {kOfInt64 + 1,  100,     1000,    kOfPython,
                                                      kOfPython + 1, 100'000, 200'000, 200'001};
  const std::int64_t most = inference::find_largest(
      kOfInt64, kLandmarks, [&](std::int64_t digits) { return accepts(std::string(digits, '9')); });
  const bool is_limit = most != kOfInt64 && most != kOfPython && most != kLandmarks.back();
  return is_limit ? std::optional(most) : std::nullopt;
}
