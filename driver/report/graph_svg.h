#pragma once

#include <string>

#include "driver/report/shapes.h"

namespace refute {

// A <figure>: a forest in layers below its lowest vertices, any other graph on a circle.
std::string graph_figure(const Graph& graph);

}  // namespace refute
