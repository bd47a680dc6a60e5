// The words, such as `sorted` and `connected`, that add a rule to what stands before them.
#pragma once

#include "gen/format/model.h"
#include "gen/format/scope.h"

namespace refute::format {

// How each value compares with the one before, under a property such as `sorted`.
std::optional<Relation> order_named(std::string_view name);

// Of a value or an array.
bool is_property_name(std::string_view name);

// The others throw FormatError.

// False if it is no property of graphs.
bool set_graph_property(const Syntax& property, const Scope& scope, Loop& edges);
// Adds to `before` the rules that make the ends of its path vertices of the graph.
void require_ends_of_path(const Step& edges, const Model& model, Steps& before);

// `subject` is the line's last value or array, if it has one.
void set_property(const Syntax& property, Step* subject, const Scope& scope, Model& model);

// `distinct (x, y)`
void add_key(const Syntax& key, const Scope& scope, Model& model);

// `s != t`, or `l <= r` for big integers. False unless both sides are words or big integers.
bool add_text_comparison(const Syntax& left, const Syntax& sign, const Syntax& right,
                         const Scope& scope, Model& model);

// The repeat must have its body.
void set_repeat_properties(const Syntax& heading, Step& repeat, Model& model);

// `symmetric`, and the cells that a heading fixes. It adds to `before` what they ask of the sizes.
void set_grid_properties(const Syntax& heading, Step& repeat, const Scope& scope, Model& model,
                         Steps& before);

}  // namespace refute::format
