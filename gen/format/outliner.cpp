// Builds an input's Outline while it is read.

#include "gen/format/reader.h"

namespace refute::format {
namespace {

// Vertices cost no text, so a short input can claim any number of them.
constexpr std::size_t kSpareSlices = 1 << 20;

class Marker : public Listener {
 public:
  Marker(const Model& model, std::size_t input_bytes)
      : model_(model), latest_(model.variables.size()), slice_budget_(input_bytes + kSpareSlices) {
    for (VariableId id = 0; id < model.variables.size(); ++id) {
      const Variable& variable = model.variables[id];
      if (variable.type == Type::position) continue;
      latest_[id].field = static_cast<std::uint32_t>(outline_.fields.size());
      Field& field = outline_.fields.emplace_back(Field{variable.name, variable.alphabet});
      if (variable.type == Type::integer) {
        field.lowest = narrow(model.ranges[id].low);
        field.highest = narrow(model.ranges[id].high);
      }
    }
    outline_.fields.emplace_back();  // for fixed words and line ends
  }

  Outline finish() {
    for (Axis& axis : outline_.axes) {
      for (std::vector<TokenId>& slice : axis.slices) {
        if (!std::is_sorted(slice.begin(), slice.end())) std::sort(slice.begin(), slice.end());
        slice.erase(std::unique(slice.begin(), slice.end()), slice.end());
      }
    }
    return std::move(outline_);
  }

  void fixed(std::string_view word) override { add_unnamed(word, TokenKind::fixed); }
  void line_end() override { add_unnamed("\n", TokenKind::line_end); }

  void value(VariableId id, std::string_view text, const Ledger& ledger) override {
    const Variable& variable = model_.variables[id];
    Latest& latest = latest_[id];
    latest.token = next_token();
    latest.axis.reset();
    const Interval bounds = ledger.evaluate(variable.bounds);
    if (variable.type == Type::word) return add_word(id, text, ledger);
    const bool is_integer = variable.is_numeric && variable.type != Type::real;
    Token token{std::string(text), is_integer ? TokenKind::integer : TokenKind::other,
                latest.field};
    if (is_integer)
      std::tie(token.low, token.high) = std::pair(narrow(bounds.low), narrow(bounds.high));
    outline_.tokens.push_back(std::move(token));
    if (const auto axis = variable.index_of ? axis_of(*variable.index_of, ledger) : std::nullopt) {
      outline_.axes[*axis].indexes.push_back({latest.token, narrow(bounds.low)});
    }
  }

  void start_loop(const Loop& loop, const Ledger& ledger) override {
    const bool is_tree = loop.kind == AxisKind::tree_edges;
    const Walk walk =
        is_tree ? Walk{add_axis({}), {}, next_token()} : walk_over(loop.rounds, ledger);
    if (walk.axis && loop.kind != AxisKind::list) {
      const auto vertices = loop.graph ? loop.vertices.variable() : std::nullopt;
      if (vertices) pair_up(*walk.axis, loop.kind, axis_of(*vertices, ledger), AxisKind::vertices);
      if (loop.kind == AxisKind::rows)
        pair_up(*walk.axis, loop.kind, axis_of(loop.columns, ledger), AxisKind::columns);
      if (loop.kind == AxisKind::tests || loop.kind == AxisKind::square)
        outline_.axes[*walk.axis].kind = loop.kind;
    }
    walks_.push_back(walk);
  }

  void end_round() override { advance(walks_.back()); }
  void end_loop() override { walks_.pop_back(); }

 private:
  struct Latest {
    std::uint32_t field = 0;
    TokenId token = 0;
    std::optional<std::size_t> axis;  // that its latest value counts
  };

  // Hands out the rounds of a loop, or the letters of a word, to the slices of an axis.
  struct Walk {
    std::optional<std::size_t> axis;
    Linear count;  // with 2*n+1 rounds, the first is in no slice and then each slice has two
    TokenId start = 0;
    Wide round = 0;
  };

  TokenId next_token() const { return static_cast<TokenId>(outline_.tokens.size()); }

  void add_unnamed(std::string_view text, TokenKind kind) {
    const auto field = static_cast<std::uint32_t>(outline_.fields.size() - 1);
    outline_.tokens.push_back({std::string(text), kind, field});
  }

  std::size_t add_axis(Axis axis) {
    outline_.axes.push_back(std::move(axis));
    return outline_.axes.size() - 1;
  }

  std::optional<std::size_t> axis_of(VariableId count, const Ledger& ledger) {
    Latest& latest = latest_[count];
    const auto size = static_cast<std::size_t>(ledger.values[count]);
    const Type type = model_.variables[count].type;
    if (latest.axis || type != Type::integer || size > slice_budget_) return latest.axis;
    slice_budget_ -= size;
    const Wide least = std::max<Wide>(model_.ranges[count].low, 0);
    latest.axis = add_axis({.counts = {latest.token}, .min_size = static_cast<std::size_t>(least)});
    outline_.axes.back().slices.resize(size);
    return latest.axis;
  }

  Walk walk_over(const Amount& amount, const Ledger& ledger) {
    Walk walk;
    const std::optional<Linear> count = amount.low.linear();
    if (!amount.exact) {
      const Wide least = std::max<Wide>(ledger.evaluate(amount.low), 0);
      walk.axis = add_axis({.min_size = static_cast<std::size_t>(least)});
    } else if (count && count->scale > 0) {
      walk = {axis_of(count->variable, ledger), *count};
    }
    walk.start = next_token();
    return walk;
  }

  void advance(Walk& walk) {
    const TokenId start = std::exchange(walk.start, next_token());
    const Wide place = walk.round++ - walk.count.offset;
    if (!walk.axis || place < 0) return;
    auto& slices = outline_.axes[*walk.axis].slices;
    const auto slice = static_cast<std::size_t>(place / walk.count.scale);
    if (slice == slices.size()) slices.emplace_back();
    if (slice >= slices.size()) return;
    for (TokenId token = start; token < next_token(); ++token) slices[slice].push_back(token);
  }

  void pair_up(std::size_t axis, AxisKind kind, std::optional<std::size_t> other,
               AxisKind other_kind) {
    if (!other || *other == axis || outline_.axes[axis].partner || outline_.axes[*other].partner)
      return;
    outline_.axes[axis].kind = kind;
    outline_.axes[axis].partner = other;
    outline_.axes[*other].kind = other_kind;
    outline_.axes[*other].partner = axis;
  }

  void add_word(VariableId id, std::string_view text, const Ledger& ledger) {
    Walk walk = walk_over(model_.variables[id].bounds, ledger);
    if (walk.count.scale == 1 && walk.count.offset == 0) latest_[id].axis = walk.axis;
    ++words_;
    for (const char letter : text) {
      outline_.tokens.push_back(
          {std::string(1, letter), TokenKind::character, latest_[id].field, words_});
      advance(walk);
    }
  }

  const Model& model_;
  Outline outline_;
  std::vector<Latest> latest_;
  std::vector<Walk> walks_;
  std::size_t slice_budget_;
  std::uint32_t words_ = 0;
};

}  // namespace

std::optional<Outline> outline_input(const Model& model, std::string_view input) {
  Marker marker(model, input.size());
  if (read_input(model, input, marker)) return std::nullopt;
  return marker.finish();
}

}  // namespace refute::format
