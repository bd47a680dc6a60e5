#include <algorithm>

#include "gen/shrink/cut.h"
#include "gen/shrink/passes.h"

namespace refute::shrinking {
namespace {

// Runs of one length along one axis, `stride` apart, from its end to its start.
struct Sweep {
  std::size_t axis = 0;
  std::size_t length = 0;
  std::size_t stride = 0;
};

// Each run of each sweep with each mending, the sweeps that delete most coming first.
Moves cut_along(const Shape& shape, std::vector<Sweep> sweeps) {
  std::ranges::sort(sweeps, {}, [&](const Sweep& sweep) {
    const double tokens = static_cast<double>(sweep.length) * shape.axes[sweep.axis].slice_tokens;
    return std::pair(-tokens, sweep.axis);
  });
  std::vector<std::size_t> starts = {0};
  for (const Sweep& sweep : sweeps) {
    const std::size_t room = shape.axes[sweep.axis].size - sweep.length;
    starts.push_back(starts.back() + 1 + (room + sweep.stride - 1) / sweep.stride);
  }
  const auto make = [&shape, sweeps, starts](std::size_t number) -> std::optional<Draft> {
    const std::size_t run = number / kMendings.size();
    const auto start = std::ranges::upper_bound(starts, run) - 1;
    const Sweep& sweep = sweeps[static_cast<std::size_t>(start - starts.begin())];
    const std::size_t room = shape.axes[sweep.axis].size - sweep.length;
    const std::size_t first = room - std::min(room, (run - *start) * sweep.stride);
    const Mending mending = kMendings[number % kMendings.size()];
    if (mending == Mending::merge && shape.axes[sweep.axis].references.empty()) return std::nullopt;
    Draft draft(shape);
    if (!cut(draft, {sweep.axis, first, sweep.length}, mending)) return std::nullopt;
    return draft;
  };
  return {starts.back() * kMendings.size(), make};
}

// For each axis, runs of all that it can spare, then of half that, and so on down to one.
std::vector<Sweep> halving_sweeps(const Shape& shape) {
  std::vector<Sweep> sweeps;
  for (std::size_t axis = 0; axis < shape.axes.size(); ++axis) {
    for (std::size_t length = shape.axes[axis].spare; length > 0;) {
      sweeps.push_back({axis, length, length});
      length = length == 1 ? 0 : (length + 1) / 2;
    }
  }
  return sweeps;
}

using Row = std::vector<Value>;

// The slices' free values, if the slices are alike enough to trade them.
std::vector<Row> rows_of(const Shape& shape, const Run& run) {
  const std::vector<Group>& slices = shape.outline.axes[run.axis].slices;
  const auto field_of = [&](TokenId token) { return shape.outline.tokens[token].field; };
  std::vector<Row> rows;
  for (std::size_t slice = run.first; slice < run.end(); ++slice) {
    if (!std::ranges::equal(slices[slice], slices[run.first], {}, field_of, field_of)) return {};
    Row& row = rows.emplace_back();
    for (const TokenId token : slices[slice]) row.push_back(shape.slots[token].value);
  }
  return rows;
}

}  // namespace

// Delta debugging along every axis. It does most of the work, and stops where each slice is needed.
Moves delete_slices(const Shape& shape) { return cut_along(shape, halving_sweeps(shape)); }

// A binary search on each length, for a failure that needs many slices but no particular ones.
Moves trim_ends(const Shape& shape) {
  std::vector<Sweep> sweeps = halving_sweeps(shape);
  for (Sweep& sweep : sweeps) sweep.stride = shape.axes[sweep.axis].size;
  return cut_along(shape, std::move(sweeps));
}

// For slices that can go only together, such as "()" or one period of a pattern.
Moves delete_short_runs(const Shape& shape) {
  constexpr std::size_t kLongest = 4;
  std::vector<Sweep> sweeps;
  for (std::size_t axis = 0; axis < shape.axes.size(); ++axis) {
    const std::size_t longest = std::min(kLongest, shape.axes[axis].spare);
    for (std::size_t length = 2; length <= longest; ++length) sweeps.push_back({axis, length, 1});
  }
  return cut_along(shape, std::move(sweeps));
}

// Sorts each axis whole, then each two neighbours. What order is left, the failure needs.
Moves sort_slices(const Shape& shape) {
  std::vector<Run> runs;
  for (std::size_t axis = 0; axis < shape.axes.size(); ++axis) {
    if (shape.outline.axes[axis].kind == AxisKind::square) continue;  // its slices overlap
    const std::size_t size = shape.axes[axis].size;
    if (size > 2) runs.push_back({axis, 0, size});
    for (std::size_t first = 0; first + 2 <= size; ++first) runs.push_back({axis, first, 2});
  }
  const auto make = [&shape, runs](std::size_t number) -> std::optional<Draft> {
    const Run& run = runs[number];
    std::vector<Row> rows = rows_of(shape, run);
    if (std::ranges::is_sorted(rows)) return std::nullopt;
    std::ranges::sort(rows);
    Draft draft(shape);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Group& slice = shape.outline.axes[run.axis].slices[run.first + i];
      for (std::size_t j = 0; j < slice.size(); ++j) draft.set(slice[j], rows[i][j]);
    }
    return draft;
  };
  return {runs.size(), make};
}

}  // namespace refute::shrinking
