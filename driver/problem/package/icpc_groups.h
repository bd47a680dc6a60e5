// The tests of an ICPC package, and the arguments that its groups give to validators.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/core/problem.h"
#include "driver/problem/package/constants.h"

namespace refute {

using Arguments = std::vector<std::string>;

// The arguments come from the nearest YAML file that has any: the test's own, or a group's.
struct IcpcTest {
  Sample sample;
  Arguments solution_arguments;
  Arguments output_arguments;
  std::vector<Arguments> input_arguments;  // for each input validator
};

// The tests of data/sample, and then the tests of data/secret.
std::vector<IcpcTest> icpc_tests(const std::filesystem::path& package, const Constants& constants,
                                 const std::vector<std::string>& input_validator_names);

}  // namespace refute
