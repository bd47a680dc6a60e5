#include "gen/shrink/cut.h"

#include <set>

#include "gen/union_find.h"

namespace refute::shrinking {
namespace {

// A leader is the slice that an index must name after slices were merged.
using MergedSlices = UnionFind;

struct Edge {
  SliceId record;
  std::vector<std::size_t> ends;
};

const Axis* edge_axis_of(const Outline& outline, std::size_t axis) {
  const Axis& vertices = outline.axes[axis];
  const bool has_edges = vertices.kind == AxisKind::vertices && vertices.partner;
  return has_edges ? &outline.axes[*vertices.partner] : nullptr;
}

std::vector<Edge> edges_of(const OutlineEdit& edit, std::size_t axis) {
  const IndexedOutline& indexed = edit.indexed();
  const Axis* edge_axis = edge_axis_of(indexed.outline, axis);
  if (edge_axis == nullptr) return {};
  std::vector<Edge> edges(edge_axis->slices.size());
  for (const Reference& reference : indexed.axes[axis].references) {
    const auto end = edit.target(axis, reference.index);
    const auto& record = reference.record;
    if (!end || !record || record->axis != indexed.outline.axes[axis].partner) continue;
    edges[record->slice].record = *record;
    edges[record->slice].ends.push_back(*end);
  }
  std::erase_if(edges,
                [&](const Edge& edge) { return edge.ends.size() != 2 || !edit.has(edge.record); });
  return edges;
}

// Keeps a graph connected and simple, and a tree a tree.
void contract_edges(OutlineEdit& edit, Run run, MergedSlices& merged) {
  const std::vector<Edge> edges = edges_of(edit, run.axis);
  for (const Edge& edge : edges) {
    const std::size_t from = merged.leader_of(edge.ends[0]);
    const std::size_t to = merged.leader_of(edge.ends[1]);
    if (run.holds(to)) {
      merged.merge(to, from);
    } else if (run.holds(from)) {
      merged.merge(from, to);
    }
  }
  const auto has_moved = [&](const Edge& edge) {
    return run.holds(edge.ends[0]) || run.holds(edge.ends[1]);
  };
  std::set<std::pair<std::size_t, std::size_t>> joined;
  const auto join = [&](const Edge& edge) {
    const std::size_t from = merged.leader_of(edge.ends[0]);
    const std::size_t to = merged.leader_of(edge.ends[1]);
    return from != to && joined.insert(std::minmax(from, to)).second;
  };
  for (const Edge& edge : edges) {
    if (!has_moved(edge)) join(edge);
  }
  for (const Edge& edge : edges) {
    if (has_moved(edge) && !join(edge)) edit.remove(edge.record);
  }
}

void merge_references(OutlineEdit& edit, Run run) {
  const AxisFacts& axis = edit.indexed().axes[run.axis];
  MergedSlices merged(axis.size);
  contract_edges(edit, run, merged);
  for (const Reference& reference : axis.references) {
    const auto parent = edit.target(run.axis, reference.index);
    const auto& child = reference.own_slice;
    if (parent && child && run.holds(*child) && merged.leader_of(*child) == *child) {
      merged.merge(*child, *parent);
    }
  }
  for (const Reference& reference : axis.references) {
    const Index& index = reference.index;
    if (const auto slice = edit.target(run.axis, index)) {
      edit.set(index.token, index.base + static_cast<Value>(merged.leader_of(*slice)));
    }
  }
}

void drop_records(OutlineEdit& edit, Run run) {
  for (const Reference& reference : edit.indexed().axes[run.axis].references) {
    const auto slice = edit.target(run.axis, reference.index);
    if (slice && run.holds(*slice) && reference.record) edit.remove(*reference.record);
  }
}

void rank_permutations(OutlineEdit& edit, std::size_t axis) {
  for (const Group& permutation : edit.indexed().axes[axis].permutations) {
    Value next = edit.indexed().slots[permutation.front()].value;
    for (const TokenId token : permutation) {
      if (edit.has(token)) edit.set(token, next++);
    }
  }
}

// We assume that a count bounds a value if the value's range ends at the count, as in a[i] < n. An
// outline may miss such a bound, as in k <= n. So in a list it is enough that the value was at most
// the count.
bool lower_bounded_values(OutlineEdit& edit, std::size_t axis) {
  const IndexedOutline& indexed = edit.indexed();
  const auto before = static_cast<Value>(indexed.axes[axis].size);
  const auto after = static_cast<Value>(edit.size_of(axis));
  const bool is_list = indexed.outline.axes[axis].kind == AxisKind::list;
  bool lowered = false;
  for (const TokenId token : indexed.free) {
    const Slot& slot = indexed.slots[token];
    if (slot.is_index || indexed.outline.tokens[token].kind != TokenKind::integer) continue;
    const bool ends_at_count = slot.high == before || slot.high == before - 1;
    const bool was_within = is_list && slot.value <= before;
    if (!ends_at_count && !was_within) continue;
    const Value limit = ends_at_count ? slot.high - before + after : after;
    if (!edit.has(token) || edit.value(token) <= limit) continue;
    edit.set(token, limit);
    lowered = true;
  }
  return lowered;
}

}  // namespace

bool cut(OutlineEdit& edit, Run run, Repair repair) {
  const AxisFacts& axis = edit.indexed().axes[run.axis];
  const Axis* edges = edge_axis_of(edit.indexed().outline, run.axis);
  const bool is_tree = edges != nullptr && edges->kind == AxisKind::tree_edges;
  for (std::size_t slice = run.first; slice < run.end(); ++slice) edit.remove({run.axis, slice});
  if (is_tree || repair == Repair::merge) {
    merge_references(edit, run);
  } else {
    drop_records(edit, run);
  }
  if (repair == Repair::drop) return true;
  if (repair == Repair::merge) return !is_tree && !axis.references.empty();
  rank_permutations(edit, run.axis);
  return lower_bounded_values(edit, run.axis) || !axis.permutations.empty();
}

}  // namespace refute::shrinking
