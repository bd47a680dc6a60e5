// Builds an input's Outline while it is read.

#include "gen/format/format.h"
#include "gen/format/reader.h"
#include "gen/outline_builder.h"

namespace refute::format {
namespace {

// Vertices need no text, so a short input can have any number of them.
constexpr std::size_t kSpareSlices = 1 << 20;

class FormatOutliner : public Listener, public OutlineBuilder {
 public:
  FormatOutliner(const Model& model, std::size_t input_bytes)
      : model_(model), latest_(model.variables.size()), slice_budget_(input_bytes + kSpareSlices) {
    // Most inputs that are outlined are small, and growing the lists would take much of the time.
    outline.tokens.reserve(std::min<std::size_t>(input_bytes, 256));
    outline.fields.reserve(model.variables.size() + 1);
    for (VariableId id = 0; id < model.variables.size(); ++id) {
      const Variable& variable = model.variables[id];
      if (variable.type == Type::position) continue;
      latest_[id].field = static_cast<std::uint32_t>(outline.fields.size());
      Field& field = outline.fields.emplace_back(Field{variable.name, variable.alphabet});
      if (variable.type == Type::integer) {
        field.lowest = narrow(model.ranges[id].low);
        field.highest = narrow(model.ranges[id].high);
      }
    }
    outline.fields.emplace_back();  // for fixed words and line ends
  }

  void fixed(const Step& /*step*/, std::string_view word) override {
    add({std::string(word), TokenKind::fixed, last_field()});
  }
  void line_end() override { add_line_end(last_field()); }

  void value(const Step& step, std::string_view text, const ConstraintState& state) override {
    const VariableId id = step.id;
    const Variable& variable = model_.variables[id];
    Latest& latest = latest_[id];
    latest.token = next_token();
    latest.axis.reset();
    const Interval bounds = state.evaluate(variable.bounds);
    if (variable.type == Type::word) return add_word(id, text, state);
    if (variable.is_numeric && variable.type != Type::real) {
      add({std::string(text), TokenKind::integer, latest.field, 0, narrow(bounds.low),
           narrow(bounds.high)});
    } else {
      add({std::string(text), TokenKind::other, latest.field});
    }
    if (const auto axis = variable.index_of ? axis_of(*variable.index_of, state) : std::nullopt) {
      outline.axes[*axis].indexes.push_back({latest.token, narrow(bounds.low)});
    }
  }

  void start_loop(const Loop& loop, const ConstraintState& state) override {
    const bool is_tree = loop.kind == AxisKind::tree_edges;
    const SliceFiller filler =
        is_tree ? SliceFiller{add_axis({}), {}, next_token()} : filler_for(loop.rounds, state);
    if (filler.axis && loop.kind != AxisKind::list) {
      const auto vertices = loop.graph ? loop.vertices.variable() : std::nullopt;
      if (vertices) pair_up(*filler.axis, loop.kind, axis_of(*vertices, state), AxisKind::vertices);
      if (loop.kind == AxisKind::rows)
        pair_up(*filler.axis, loop.kind, axis_of(loop.columns, state), AxisKind::columns);
      if (loop.kind == AxisKind::tests || loop.kind == AxisKind::square)
        outline.axes[*filler.axis].kind = loop.kind;
    }
    fillers_.push_back(filler);
  }

  void end_round() override { advance(fillers_.back(), next_token()); }
  void end_loop() override { fillers_.pop_back(); }

 private:
  struct Latest {
    std::uint32_t field = 0;
    TokenId token = 0;
    std::optional<std::size_t> axis;  // that its latest value counts
  };

  // Puts the rounds of a loop, or the letters of a word, into the slices of an axis.
  struct SliceFiller {
    std::optional<std::size_t> axis;
    Linear count;  // with 2*n+1 rounds, the first is in no slice and then each slice has two
    TokenId start = 0;
    Wide round = 0;
  };

  std::uint32_t last_field() const { return static_cast<std::uint32_t>(outline.fields.size() - 1); }

  std::optional<std::size_t> axis_of(VariableId count, const ConstraintState& state) {
    Latest& latest = latest_[count];
    const auto size = static_cast<std::size_t>(state.values[count]);
    const Type type = model_.variables[count].type;
    if (latest.axis || type != Type::integer || size > slice_budget_) return latest.axis;
    slice_budget_ -= size;
    const Wide least = std::max<Wide>(model_.ranges[count].low, 0);
    latest.axis = add_axis({.counts = {latest.token}, .min_size = static_cast<std::size_t>(least)});
    outline.axes.back().slices.resize(size);
    return latest.axis;
  }

  SliceFiller filler_for(const Amount& amount, const ConstraintState& state) {
    SliceFiller filler;
    const std::optional<Linear> count = amount.low.linear();
    if (!amount.exact) {
      const Wide least = std::max<Wide>(state.evaluate(amount.low), 0);
      filler.axis = add_axis({.min_size = static_cast<std::size_t>(least)});
    } else if (count && count->scale > 0) {
      filler = {axis_of(count->variable, state), *count};
    }
    filler.start = next_token();
    return filler;
  }

  void advance(SliceFiller& filler, TokenId end) {
    const TokenId start = std::exchange(filler.start, end);
    const Wide place = filler.round++ - filler.count.offset;
    if (!filler.axis || place < 0) return;
    auto& slices = outline.axes[*filler.axis].slices;
    const auto slice = static_cast<std::size_t>(place / filler.count.scale);
    if (slice == slices.size()) slices.emplace_back();
    if (slice >= slices.size()) return;
    if (slices[slice].empty()) slices[slice].reserve(std::max<TokenId>(end - start, 4));
    for (TokenId token = start; token < end; ++token) slices[slice].push_back(token);
  }

  void pair_up(std::size_t axis, AxisKind kind, std::optional<std::size_t> other,
               AxisKind other_kind) {
    if (!other || *other == axis || outline.axes[axis].partner || outline.axes[*other].partner)
      return;
    outline.axes[axis].kind = kind;
    outline.axes[axis].partner = other;
    outline.axes[*other].kind = other_kind;
    outline.axes[*other].partner = axis;
  }

  void add_word(VariableId id, std::string_view text, const ConstraintState& state) {
    SliceFiller filler = filler_for(model_.variables[id].bounds, state);
    if (filler.count.scale == 1 && filler.count.offset == 0) latest_[id].axis = filler.axis;
    for (TokenId letter = add_letters(text, latest_[id].field); letter < next_token(); ++letter) {
      advance(filler, letter + 1);
    }
  }

  const Model& model_;
  std::vector<Latest> latest_;
  std::vector<SliceFiller> fillers_;
  std::size_t slice_budget_;
};

}  // namespace
}  // namespace refute::format

std::optional<refute::Outline> refute::Format::outline(std::string_view input) const {
  format::FormatOutliner outliner(*model_, input.size());
  if (format::read_input(*model_, input, outliner)) return std::nullopt;
  return outliner.finish();
}
