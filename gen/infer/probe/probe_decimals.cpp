// Statements allow many decimals, but their samples are written with few.
#include <algorithm>
#include <array>
#include <utility>

#include "gen/format/decimal.h"
#include "gen/infer/probe/limit_search.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

// A validator that accepts the last of these is taken to have no limit, and gets the first.
constexpr std::array<std::int64_t, 3> kUsualDecimals = {6, 9, 10};

// Zeros keep the value, and with it every rule that we do not know.
std::string with_zeros(std::string_view real, std::size_t decimals) {
  const std::size_t given = format::count_decimals(real);
  return std::string(real) + (given == 0 ? "." : "") + std::string(decimals - given, '0');
}

void add_decimals_to(Domain& real, Prober& prober) {
  const format::Wide largest =
      std::max<format::Wide>(real.range.high, -format::Wide{real.range.low});
  const std::int64_t seen = static_cast<std::int64_t>(real.decimals);
  const std::int64_t digits =
      std::max(std::ssize(std::to_string(format::narrow(largest))), seen + 1);
  const auto is_within = [&](std::int64_t decimals) {
    if (std::cmp_greater(digits + decimals - seen, format::kMaxDecimals)) return false;
    const std::string_view cell = real.cells.front();
    const std::optional<std::string> input = prober.edit(cell, with_zeros(cell, decimals));
    return input && prober.ask_any({&*input, 1}) == Answer::accepted;
  };
  std::int64_t decimals = find_largest(seen, kUsualDecimals, is_within);
  if (decimals == kUsualDecimals.back()) decimals = kUsualDecimals.front();
  std::int64_t old_step = 1;
  for (; std::cmp_less(real.decimals, decimals); ++real.decimals) {
    real.range = {real.range.low * 10, real.range.high * 10};
    old_step *= 10;
  }
  // With `0 < p < 1`, the ends come nearer to 0 and 1 with each decimal.
  for (const auto& [end, sign] : {std::pair(&real.range.low, -1), {&real.range.high, 1}}) {
    const std::array<std::int64_t, 1> furthest = {*end * sign + old_step - 1};
    const auto is_allowed = [&, direction = sign](std::int64_t number) {
      return ask_edits(prober, real, format::print_scaled(number * direction, real.decimals)) ==
             Answer::accepted;
    };
    *end = sign * find_largest(*end * sign, furthest, is_allowed);
  }
}

}  // namespace

void add_decimals(Draft& draft, Prober& prober) {
  Draft finer = draft;
  for (Domain* domain : finer.domains()) {
    if (domain->type == format::Type::real) add_decimals_to(*domain, prober);
  }
  // A rule can compare two reals only if they have equally many decimals.
  if (finer.parse()) draft = std::move(finer);
}

}  // namespace refute::inference
