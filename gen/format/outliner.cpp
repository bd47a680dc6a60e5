// Builds an input's Outline while it is read.

#include <map>

#include "gen/format/format.h"
#include "gen/format/reader.h"
#include "gen/format/word_parts.h"
#include "gen/outline_builder.h"

namespace refute::format {
namespace {

class FormatOutliner : public Listener, public OutlineBuilder {
 public:
  FormatOutliner(const Model& model, std::size_t input_bytes, std::size_t spare_slices)
      : model_(model), latest_(model.variables.size()), slice_budget_(input_bytes + spare_slices) {
    // Most inputs that are outlined are small, and growing the lists would take much of the time.
    outline.tokens.reserve(std::min<std::size_t>(input_bytes, 256));
    outline.fields.reserve(model.variables.size() + 1);
    for (VariableId id = 0; id < model.variables.size(); ++id) {
      const Variable& variable = model.variables[id];
      if (variable.type == Type::position || variable.derived) continue;
      latest_[id].field = static_cast<std::uint32_t>(outline.fields.size());
      Field& field = outline.fields.emplace_back(Field{variable.name, variable.alphabet});
      if (variable.type == Type::word && variable.grid) {
        for (const std::int64_t content : variable.grid->fixed_contents) {
          const auto letter = static_cast<char>(content);
          if (field.alphabet.find(letter) == std::string::npos) field.alphabet += letter;
        }
      }
      if (variable.type == Type::integer) {
        field.lowest = narrow(model.ranges[id].low);
        field.highest = narrow(model.ranges[id].high);
      }
    }
    fixed_field_ = add_field({});
  }

  void fixed(const Step& step, std::string_view word) override {
    if (!step.joins_previous && !step.joins_next) {
      add({std::string(word), TokenKind::fixed, fixed_field_});
      return;
    }
    // A letter whose alphabet has no other letter never changes.
    const TokenId first = next_token();
    for (const char letter : word) {
      const auto [entry, is_new] = separator_fields_.try_emplace(letter);
      if (is_new) entry->second = add_field({.alphabet = {letter}});
      add_letters({&letter, 1}, entry->second);
    }
    join_letters(step, first);
  }
  void line_end() override { add_line_end(fixed_field_); }

  void value(const Step& step, std::string_view text, const ConstraintState& state) override {
    const VariableId id = step.id;
    const Variable& variable = model_.variables[id];
    Latest& latest = latest_[id];
    latest.token = next_token();
    latest.axis.reset();
    latest.is_spelled = step.joins_previous || step.joins_next || variable.digits > 0;
    if (variable.type == Type::word) add_word(id, text, state);
    if (variable.type != Type::word && latest.is_spelled) add_spelled(id, text);
    if (variable.type == Type::word || latest.is_spelled) return join_letters(step, latest.token);
    Interval bounds = state.evaluate(variable.bounds);
    if (const auto content =
            variable.grid ? state.fixed_cell(id, state.values[*variable.loop]) : std::nullopt)
      bounds = {*content, *content};
    if (variable.is_integer()) {
      add({std::string(text), TokenKind::integer, latest.field, 0, narrow(bounds.low),
           narrow(bounds.high)});
    } else {
      add({std::string(text), TokenKind::other, latest.field});
    }
    if (const auto axis = variable.index_of ? axis_of(*variable.index_of, state) : std::nullopt) {
      // The range of a parent may start with a mark for "none".
      const Wide base =
          variable.is_parent ? bounds.high - state.values[*variable.index_of] + 1 : bounds.low;
      outline.axes[*axis].indexes.push_back({latest.token, narrow(base)});
    }
  }

  void start_loop(const Loop& loop, const ConstraintState& state) override {
    const bool is_tree = loop.kind == AxisKind::tree_edges;
    const SliceFiller filler =
        is_tree ? SliceFiller{add_axis({}), {}, next_token()} : filler_for(loop.rounds, state);
    if (filler.axis && loop.kind != AxisKind::list) {
      const auto vertices = loop.graph ? loop.graph->vertices.variable() : std::nullopt;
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
    bool is_spelled = false;          // its tokens are letters
  };

  // Puts the rounds of a loop, or the letters of a word, into the slices of an axis.
  struct SliceFiller {
    std::optional<std::size_t> axis;
    Linear count;  // with 2*n+1 rounds, the first is in no slice and then each slice has two
    TokenId start = 0;
    Wide round = 0;
  };

  std::uint32_t add_field(Field field) {
    outline.fields.push_back(std::move(field));
    return static_cast<std::uint32_t>(outline.fields.size() - 1);
  }

  // Puts the letters from `first` on into the word that they are a part of.
  void join_letters(const Step& step, TokenId first) {
    if (!step.joins_previous) word_ = first;
    for (TokenId letter = first; letter < next_token(); ++letter)
      outline.tokens[letter].word = word_;
  }

  // Only letters can share a word. So a value with leading zeros, or in a word, is taken as
  // letters.
  void add_spelled(VariableId id, std::string_view text) {
    const Variable& variable = model_.variables[id];
    Field& field = outline.fields[latest_[id].field];
    if (field.alphabet.empty()) field = {variable.name, letters_in(variable, model_.ranges[id])};
    const TokenId first = add_letters(text, latest_[id].field);
    if (variable.digits > 0) return;
    Axis& letters = outline.axes[add_axis({.min_size = 1})];
    for (TokenId letter = first; letter < next_token(); ++letter)
      letters.slices.push_back({letter});
  }

  std::optional<std::size_t> axis_of(VariableId count, const ConstraintState& state) {
    Latest& latest = latest_[count];
    const auto size = static_cast<std::size_t>(state.values[count]);
    const Type type = model_.variables[count].type;
    if (latest.axis || type != Type::integer || latest.is_spelled || size > slice_budget_)
      return latest.axis;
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
  std::uint32_t fixed_field_ = 0;  // for fixed words and line ends
  std::map<char, std::uint32_t> separator_fields_;
  TokenId word_ = 0;
};

}  // namespace
}  // namespace refute::format

std::optional<refute::Outline> refute::Format::outline_within(std::string_view input,
                                                              std::size_t spare_slices) const {
  format::FormatOutliner outliner(*model_, input.size(), spare_slices);
  if (format::read_input(*model_, input, outliner)) return std::nullopt;
  return outliner.finish();
}
