// The calls of generators that make a Polygon package's tests.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "driver/core/problem.h"
#include "driver/problem/package/problem_files.h"

namespace refute {

// The generator as a program that needs no arguments.
Program with_arguments(Program generator, std::vector<std::string> arguments);

// The few calls that are worth trying as sources. Scripts usually start with their small tests.
std::vector<GeneratorCall> first_calls(const std::vector<GeneratorCall>& calls);

// The call with a seed after its arguments, since testlib seeds itself from all of them. Nothing if
// the generator fails on that, ignores it, or prints inputs too large for a search.
std::optional<InputSource> source_from_call(const Program& generator,
                                            std::vector<std::string> arguments,
                                            const std::stop_token& stop);

}  // namespace refute
