// The words, such as `sorted` and `connected`, that add a rule to what stands before them.
#pragma once

#include "gen/format/model.h"

namespace refute::format {

// False if it is no property of graphs.
bool set_graph_property(std::string_view name, GraphRules& rules);

// `subject` is the line's last value or array, if it has one. Throws FormatError.
void set_property(const Syntax& name, Step* subject, Model& model);

}  // namespace refute::format
