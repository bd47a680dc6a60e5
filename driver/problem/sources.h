// Sources made from users' files.
#pragma once

#include "driver/core/runner.h"
#include "driver/core/source.h"
#include "gen/format/format.h"

namespace refute {

// The number that a generator gets for a case: below 1e9, and another for each case of a seed.
std::uint64_t generator_seed(const CaseId& id);

// "{seed}" in `arguments` stands for that number. It is on standard input too.
InputSource source_from_generator(Program generator, std::vector<std::string> arguments);

InputSource source_from_format(Format format, std::string name);

}  // namespace refute
