#pragma once

#include "driver/usecases/use_case.h"

namespace refute {

// The same inputs, but each source makes them as large as the limits allow, in extreme shapes.
// Throws a usage Error if no source knows the limits.
InputSpec at_the_limits(InputSpec spec);

// A warning if no size of this input, which should be at the limits, comes near to its own limit.
std::vector<Warning> check_is_large(const Format& format, std::string_view input);

// One numbered case of a seed. Throws Error if the rules reject it.
std::string generate_case(const InputSpec& spec, std::uint64_t seed, std::uint64_t number,
                          const std::stop_token& stop);

// Makes the shard's valid cases in order, for as long as `use` returns true. Throws Error.
void generate_cases(const InputSpec& spec, const SearchOptions& options,
                    const std::stop_token& stop,
                    const std::function<bool(std::uint64_t number, const std::string&)>& use);

}  // namespace refute
