#include "gen/format/format.h"
#include "gen/format/reader.h"

namespace refute {
namespace format {
namespace {

class RangeListener : public Listener {
 public:
  explicit RangeListener(const Model& model) : seen(model.variables.size(), {kHuge, -kHuge}) {}

  void value(const Step& step, std::string_view /*text*/, const ConstraintState& state) override {
    const VariableId id = step.id;
    seen[id] = {std::min<Wide>(seen[id].low, state.values[id]),
                std::max<Wide>(seen[id].high, state.values[id])};
  }

  std::vector<Interval> seen;
};

FieldRanges named_ranges(const Model& model, std::span<const Interval> seen) {
  FieldRanges ranges;
  for (VariableId id = 0; id < seen.size(); ++id) {
    const Variable& variable = model.variables[id];
    const bool is_word = variable.type == Type::word;
    const bool is_integer =
        variable.type == Type::integer || (variable.type == Type::set && variable.is_numeric);
    if (seen[id].empty() || (!is_word && !is_integer)) continue;
    widen(ranges, {variable.field_name(), narrow(seen[id].low), narrow(seen[id].high),
                   narrow(model.ranges[id].low), narrow(model.ranges[id].high),
                   is_word || variable.is_size});
  }
  return ranges;
}

}  // namespace
}  // namespace format

std::optional<FieldRanges> Format::measure(std::string_view input) const {
  format::RangeListener listener(*model_);
  if (format::read_input(*model_, input, listener)) return std::nullopt;
  return format::named_ranges(*model_, listener.seen);
}

FieldRanges Format::limits() const { return format::named_ranges(*model_, model_->ranges); }

FieldRanges Format::declared_limits() const {
  return format::named_ranges(*model_, model_->declared_ranges);
}

std::string Format::letters() const {
  std::string all;
  for (const format::Variable& variable : model_->variables) {
    all += variable.alphabet;
    if (variable.type != format::Type::set || variable.is_numeric) continue;
    for (const std::string& member : variable.members) all += member;
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace refute
