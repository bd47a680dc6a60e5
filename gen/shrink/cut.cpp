#include "gen/shrink/cut.h"

#include <numeric>
#include <set>

namespace refute::shrinking {
namespace {

// Where each slice's indexes go. A slice is its own heir until it is merged into another.
class Heirs {
 public:
  explicit Heirs(std::size_t size) : heirs_(size) { std::iota(heirs_.begin(), heirs_.end(), 0); }

  std::size_t of(std::size_t slice) {
    while (heirs_[slice] != slice) slice = heirs_[slice] = heirs_[heirs_[slice]];
    return slice;
  }
  void merge(std::size_t slice, std::size_t into) { heirs_[of(slice)] = of(into); }

 private:
  std::vector<std::size_t> heirs_;
};

struct Edge {
  SliceId record;
  std::vector<std::size_t> ends;
};

const Axis* edge_axis_of(const Outline& outline, std::size_t axis) {
  const Axis& vertices = outline.axes[axis];
  const bool has_edges = vertices.kind == AxisKind::vertices && vertices.partner;
  return has_edges ? &outline.axes[*vertices.partner] : nullptr;
}

std::vector<Edge> edges_of(const Draft& draft, std::size_t axis) {
  const Shape& shape = draft.shape();
  const Axis* edge_axis = edge_axis_of(shape.outline, axis);
  if (edge_axis == nullptr) return {};
  std::vector<Edge> edges(edge_axis->slices.size());
  for (const Reference& reference : shape.axes[axis].references) {
    const auto end = draft.target(axis, reference.index);
    const auto& record = reference.record;
    if (!end || !record || record->axis != shape.outline.axes[axis].partner) continue;
    edges[record->slice].record = *record;
    edges[record->slice].ends.push_back(*end);
  }
  std::erase_if(edges,
                [&](const Edge& edge) { return edge.ends.size() != 2 || !draft.has(edge.record); });
  return edges;
}

// Keeps a graph connected and simple, and a tree a tree.
void contract_edges(Draft& draft, Run run, Heirs& heirs) {
  const std::vector<Edge> edges = edges_of(draft, run.axis);
  for (const Edge& edge : edges) {
    const std::size_t from = heirs.of(edge.ends[0]);
    const std::size_t to = heirs.of(edge.ends[1]);
    if (run.holds(to)) {
      heirs.merge(to, from);
    } else if (run.holds(from)) {
      heirs.merge(from, to);
    }
  }
  const auto has_moved = [&](const Edge& edge) {
    return run.holds(edge.ends[0]) || run.holds(edge.ends[1]);
  };
  std::set<std::pair<std::size_t, std::size_t>> joined;
  const auto join = [&](const Edge& edge) {
    const std::size_t from = heirs.of(edge.ends[0]);
    const std::size_t to = heirs.of(edge.ends[1]);
    return from != to && joined.insert(std::minmax(from, to)).second;
  };
  for (const Edge& edge : edges) {
    if (!has_moved(edge)) join(edge);
  }
  for (const Edge& edge : edges) {
    if (has_moved(edge) && !join(edge)) draft.remove(edge.record);
  }
}

void merge_references(Draft& draft, Run run) {
  const AxisFacts& axis = draft.shape().axes[run.axis];
  Heirs heirs(axis.size);
  contract_edges(draft, run, heirs);
  for (const Reference& reference : axis.references) {
    const auto parent = draft.target(run.axis, reference.index);
    const auto& child = reference.own_slice;
    if (parent && child && run.holds(*child) && heirs.of(*child) == *child) {
      heirs.merge(*child, *parent);
    }
  }
  for (const Reference& reference : axis.references) {
    const Index& index = reference.index;
    if (const auto slice = draft.target(run.axis, index)) {
      draft.set(index.token, index.base + static_cast<Value>(heirs.of(*slice)));
    }
  }
}

void drop_records(Draft& draft, Run run) {
  for (const Reference& reference : draft.shape().axes[run.axis].references) {
    const auto slice = draft.target(run.axis, reference.index);
    if (slice && run.holds(*slice) && reference.record) draft.remove(*reference.record);
  }
}

void rank_permutations(Draft& draft, std::size_t axis) {
  for (const Group& permutation : draft.shape().axes[axis].permutations) {
    Value next = draft.shape().slots[permutation.front()].value;
    for (const TokenId token : permutation) {
      if (draft.has(token)) draft.set(token, next++);
    }
  }
}

// A value is taken to be bounded by a count if its range ends there, as in a[i] < n. An outline
// may have missed that, as in k <= n, so in a list it is enough that the value was within it.
bool lower_bounded_values(Draft& draft, std::size_t axis) {
  const Shape& shape = draft.shape();
  const auto before = static_cast<Value>(shape.axes[axis].size);
  const auto after = static_cast<Value>(draft.size_of(axis));
  const bool is_list = shape.outline.axes[axis].kind == AxisKind::list;
  bool lowered = false;
  for (const TokenId token : shape.free) {
    const Slot& slot = shape.slots[token];
    if (slot.is_index || shape.outline.tokens[token].kind != TokenKind::integer) continue;
    const bool ends_at_count = slot.high == before || slot.high == before - 1;
    const bool was_within = is_list && slot.value <= before;
    if (!ends_at_count && !was_within) continue;
    const Value limit = ends_at_count ? slot.high - before + after : after;
    if (!draft.has(token) || draft.value(token) <= limit) continue;
    draft.set(token, limit);
    lowered = true;
  }
  return lowered;
}

}  // namespace

bool cut(Draft& draft, Run run, Mending mending) {
  const AxisFacts& axis = draft.shape().axes[run.axis];
  const Axis* edges = edge_axis_of(draft.shape().outline, run.axis);
  const bool is_tree = edges != nullptr && edges->kind == AxisKind::tree_edges;
  for (std::size_t slice = run.first; slice < run.end(); ++slice) draft.remove({run.axis, slice});
  if (is_tree || mending == Mending::merge) {
    merge_references(draft, run);
  } else {
    drop_records(draft, run);
  }
  if (mending == Mending::drop) return true;
  if (mending == Mending::merge) return !is_tree && !axis.references.empty();
  rank_permutations(draft, run.axis);
  return lower_bounded_values(draft, run.axis) || !axis.permutations.empty();
}

}  // namespace refute::shrinking
