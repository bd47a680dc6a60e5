#pragma once

#include "gen/format/format.h"
#include "gen/format/model.h"

namespace refute::format {

Generated generate_input(const Model& model, Random& random, Size size);

}  // namespace refute::format
