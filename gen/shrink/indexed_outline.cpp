#include "gen/shrink/indexed_outline.h"

#include <map>
#include <utility>

#include "gen/shrink/shrink.h"
#include "gen/text.h"

namespace refute::shrinking {
namespace {

bool is_character(const Token& token) {
  return token.kind == TokenKind::character && token.text.size() == 1;
}

std::vector<std::string> alphabets_of(const Outline& outline) {
  std::vector<std::string> alphabets;
  for (const Field& field : outline.fields) alphabets.push_back(field.alphabet);
  for (const Token& token : outline.tokens) {
    if (token.field >= alphabets.size()) alphabets.resize(token.field + std::size_t{1});
    std::string& alphabet = alphabets[token.field];
    if (is_character(token) && alphabet.find(token.text[0]) == std::string::npos) {
      alphabet += token.text;
    }
  }
  for (std::string& alphabet : alphabets) std::ranges::sort(alphabet, is_simpler_character);
  return alphabets;
}

Slot slot_of(const Token& token, const std::string& alphabet) {
  if (is_character(token)) {
    return {.value = static_cast<Value>(alphabet.find(token.text[0])),
            .high = std::ssize(alphabet) - 1,
            .is_free = alphabet.size() > 1};
  }
  const auto value = parse_number<Value>(token.text);
  if (!value) return {};
  return {.value = *value,
          .low = std::min(token.low, *value),
          .high = std::max(token.high, *value),
          .is_free = token.kind == TokenKind::integer};
}

// The fields that give each slice one value, and all of them together 0..n-1 or 1..n.
std::vector<Group> permutations_in(const Axis& axis, const IndexedOutline& indexed) {
  std::map<std::uint32_t, Group> fields;
  for (const Group& slice : axis.slices) {
    for (const TokenId id : slice) {
      const Token& token = indexed.outline.tokens[id];
      if (token.kind != TokenKind::integer || !indexed.slots[id].is_free) continue;
      const Value value = indexed.slots[id].value;
      if (value >= 0 && value <= std::ssize(axis.slices)) fields[token.field].push_back(id);
    }
  }
  const auto value_of = [&](TokenId id) { return indexed.slots[id].value; };
  const auto breaks_run = [&](TokenId a, TokenId b) { return value_of(a) + 1 != value_of(b); };
  std::vector<Group> permutations;
  for (auto& [field, group] : fields) {
    if (group.size() != axis.slices.size() || group.size() < 2) continue;
    std::ranges::sort(group, {}, value_of);
    if (std::ranges::adjacent_find(group, breaks_run) == group.end()) {
      permutations.push_back(std::move(group));
    }
  }
  return permutations;
}

AxisFacts facts_of(const Axis& axis, IndexedOutline& indexed) {
  AxisFacts facts{.first_slice = indexed.slice_count, .size = axis.slices.size()};
  indexed.slice_count += facts.size;
  if (axis.kind != AxisKind::tree_edges) {
    facts.spare = facts.size - std::min(facts.size, axis.min_size);
  }
  facts.permutations = permutations_in(axis, indexed);
  for (const Index& index : axis.indexes) {
    // After a cut, a permutation is replaced by its ranks, because renumbering would leave a gap.
    const bool is_ranked = std::ranges::any_of(facts.permutations, [&](const Group& group) {
      const Wide place = Wide{indexed.slots[index.token].value} - indexed.slots[group[0]].value;
      return place >= 0 && place < std::ssize(group) &&
             group[static_cast<std::size_t>(place)] == index.token;
    });
    if (is_ranked) continue;
    facts.references.push_back({index});
    indexed.slots[index.token].is_index = true;
  }
  std::size_t tokens = 1 + axis.indexes.size();
  for (const Group& slice : axis.slices) tokens += slice.size();
  facts.slice_tokens = static_cast<double>(tokens) / std::max(1.0, static_cast<double>(facts.size));
  return facts;
}

// A slice that holds an axis's count, such as a whole test, is not a record of that axis.
bool encloses(const Group& slice, const Axis& axis) {
  return !axis.counts.empty() && std::ranges::binary_search(slice, axis.counts.front());
}

void find_records(IndexedOutline& indexed) {
  const std::vector<Axis>& axes = indexed.outline.axes;
  std::vector<std::pair<std::size_t, Reference*>> references(indexed.slots.size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (Reference& reference : indexed.axes[axis].references) {
      references[reference.index.token] = {axis, &reference};
    }
  }
  const auto size_of = [&](SliceId id) { return axes[id.axis].slices[id.slice].size(); };
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::size_t slice = 0; slice < axes[axis].slices.size(); ++slice) {
      const Group& tokens = axes[axis].slices[slice];
      for (const TokenId id : tokens) {
        const auto [indexed_axis, reference] = references[id];
        if (reference == nullptr) continue;
        if (indexed_axis == axis) {
          reference->own_slice = slice;
        } else if (!encloses(tokens, axes[indexed_axis]) &&
                   (!reference->record || tokens.size() < size_of(*reference->record))) {
          reference->record = SliceId{axis, slice};
        }
      }
    }
  }
}

Group tokens_in(const Axis& axis) {
  Group tokens;
  for (const Group& slice : axis.slices) tokens.insert(tokens.end(), slice.begin(), slice.end());
  std::ranges::sort(tokens);
  tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
  return tokens;
}

std::optional<ValueGrid> grid_of(const Axis& axis, const Outline& outline) {
  const bool has_columns = axis.kind == AxisKind::rows && axis.partner;
  if (!has_columns && axis.kind != AxisKind::square) return std::nullopt;
  const Axis& columns = has_columns ? outline.axes[*axis.partner] : axis;
  ValueGrid grid{.width = columns.slices.size()};
  std::ranges::set_intersection(tokens_in(axis), tokens_in(columns),
                                std::back_inserter(grid.cells));
  std::erase_if(grid.cells,
                [&](TokenId id) { return outline.tokens[id].kind == TokenKind::line_end; });
  const bool is_full = !grid.cells.empty() && grid.cells.size() == axis.slices.size() * grid.width;
  return is_full ? std::optional(std::move(grid)) : std::nullopt;
}

std::vector<ValueGrid> grids_of(const IndexedOutline& indexed) {
  std::vector<ValueGrid> grids;
  std::vector<bool> in_grid(indexed.slots.size());
  for (const Axis& axis : indexed.outline.axes) {
    std::optional<ValueGrid> grid = grid_of(axis, indexed.outline);
    if (!grid) continue;
    for (const TokenId id : grid->cells) in_grid[id] = true;
    grids.push_back(std::move(*grid));
  }
  for (const Group& field : indexed.fields) {
    if (!field.empty() && !in_grid[field.front()]) grids.push_back({field, field.size()});
  }
  return grids;
}

}  // namespace

IndexedOutline::IndexedOutline(Outline marked)
    : outline(std::move(marked)), alphabets(alphabets_of(outline)), fields(alphabets.size()) {
  slots.reserve(outline.tokens.size());
  for (const Token& token : outline.tokens) slots.push_back(slot_of(token, alphabets[token.field]));
  for (const Axis& axis : outline.axes) {
    for (const TokenId count : axis.counts) slots[count].is_free = false;
  }
  for (TokenId id = 0; id < slots.size(); ++id) {
    if (!slots[id].has_choice()) continue;
    free.push_back(id);
    fields[outline.tokens[id].field].push_back(id);
  }
  for (const Axis& axis : outline.axes) axes.push_back(facts_of(axis, *this));
  find_records(*this);
  grids = grids_of(*this);
}

bool IndexedOutline::is_fixed_size() const {
  return std::ranges::all_of(axes, [](const AxisFacts& axis) { return axis.spare == 0; });
}

}  // namespace refute::shrinking
