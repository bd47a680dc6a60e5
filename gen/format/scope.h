// Gives names and arithmetic their meaning at one point of a format.
#pragma once

#include <string_view>
#include <vector>

#include "gen/format/model.h"

namespace refute::format {

// Whether a name may be that of a value inside a loop that has ended, as in a sum.
enum class Reach { visible, any };

class Scope {
 public:
  explicit Scope(Model& model) : model_(model) {}

  // The variables of a block are out of sight once it is left.
  void enter_block() { blocks_.push_back(++block_count_); }
  void reenter_block(std::size_t block) { blocks_.push_back(block); }
  void leave_block() { blocks_.pop_back(); }
  std::size_t block() const { return blocks_.back(); }

  VariableId declare(Variable variable);
  VariableId find(const Syntax& name, Reach reach) const;

  Expression expression(const Syntax& syntax, Reach reach = Reach::visible) const;
  Amount amount(const Syntax& syntax) const;
  Condition condition(const Syntax& left, const Syntax& sign, const Syntax& right) const;

 private:
  bool is_visible(const Variable& variable) const;

  Model& model_;
  std::vector<std::size_t> blocks_ = {0};
  std::size_t block_count_ = 0;
};

Relation relation_of(const Syntax& sign);
Origin origin_of(const Syntax& syntax);
std::string_view unquoted(const Syntax& fixed);

// A number of the format, such as 2.5e3, written out in full.
std::string spell_out(const Syntax& number);

// The variable of a `value` clause, not yet declared.
Variable describe_value(const Syntax& value, const Scope& scope);

}  // namespace refute::format
