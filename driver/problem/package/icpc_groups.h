// The tests of an ICPC package, and the arguments that its groups give to validators.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/core/problem.h"

namespace refute {

using Arguments = std::vector<std::string>;

// Each is that of the nearest YAML file that gives any: the test's own, or one of its groups'.
struct IcpcTest {
  Sample sample;
  Arguments output_arguments;
  std::vector<Arguments> input_arguments;  // for each input validator
};

// Those of data/sample, then those of data/secret.
std::vector<IcpcTest> icpc_tests(const std::filesystem::path& package,
                                 const std::vector<std::string>& input_validator_names);

}  // namespace refute
