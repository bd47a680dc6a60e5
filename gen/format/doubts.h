// Warnings about text that has a meaning, but probably not the one that its writer wanted.
#pragma once

#include <vector>

#include "gen/format/syntax.h"

namespace refute::format {

std::vector<InputError> find_doubts(const Syntax& file);

}  // namespace refute::format
