// Gives names and arithmetic their meaning at one point of a format.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "gen/format/model.h"

namespace refute::format {

// Whether a name may be that of a value inside a loop that has ended, as in a sum.
enum class Lookup { visible, any };

class Scope {
 public:
  explicit Scope(Model& model) : model_(model) {}

  // The variables of a block are not visible after the block ends.
  void enter_block() {
    outer_blocks_.push_back(block());
    blocks_.push_back(outer_blocks_.size() - 1);
  }
  void reenter_block(std::size_t block) { blocks_.push_back(block); }
  void leave_block() { blocks_.pop_back(); }
  std::size_t block() const { return blocks_.back(); }
  bool is_within(std::size_t inner, std::size_t outer) const;

  VariableId declare(Variable variable);
  bool is_visible(VariableId id) const { return is_within(block(), model_.variables[id].block); }
  // Whether this point is reached only after the loop of that position has started.
  bool has_surely_run(VariableId position) const {
    return is_within(block(), model_.variables[position].outer_block);
  }
  // Among that loop and those around it, by their positions.
  std::optional<VariableId> outermost_ended(std::optional<VariableId> loop) const;
  std::optional<VariableId> look_up(std::string_view name, Lookup lookup) const;
  // The `a` of `a_i`, if that is an array. A statement names an element in this way.
  std::optional<std::string_view> without_subscript(std::string_view name) const;
  VariableId find(const Syntax& name, Lookup lookup) const;

  // Lets one piece of the format stand for a derived variable.
  void bind(const Syntax& use, VariableId id) { bound_[&use] = id; }
  bool is_bound(const Syntax& use) const { return bound_.contains(&use); }

  Expression expression(const Syntax& syntax, Lookup lookup = Lookup::visible) const;
  Interval range_of(const Expression& number) const { return number.range(model_.ranges); }
  Amount amount(const Syntax& syntax) const;
  Condition condition(const Syntax& left, const Syntax& sign, const Syntax& right) const;

 private:
  Expression call(const Syntax& syntax, Lookup lookup) const;
  bool is_letter(const Syntax& syntax) const;
  Expression letter(const Syntax& syntax, const Syntax& other_side) const;

  Model& model_;
  std::vector<std::size_t> blocks_ = {0};
  std::vector<std::size_t> outer_blocks_ = {0};  // the one around each block so far
  std::map<const Syntax*, VariableId> bound_;
};

Relation relation_of(const Syntax& sign);
Origin origin_of(const Syntax& syntax);
std::string_view unquoted(const Syntax& fixed);

// A number of the format, such as 2.5e3, written out in full.
std::string spell_out(const Syntax& number);

// The variable of a `value` clause, not yet declared.
Variable describe_value(const Syntax& value, const Scope& scope);

}  // namespace refute::format
