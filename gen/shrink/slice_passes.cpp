#include <algorithm>
#include <span>

#include "gen/brackets.h"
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

// Tries each run of each sweep with each repair. The sweeps that delete the most come first.
Moves cut_along(const IndexedOutline& indexed, std::vector<Sweep> sweeps) {
  std::ranges::sort(sweeps, {}, [&](const Sweep& sweep) {
    const double tokens = static_cast<double>(sweep.length) * indexed.axes[sweep.axis].slice_tokens;
    return std::pair(-tokens, sweep.axis);
  });
  std::vector<std::size_t> starts = {0};
  for (const Sweep& sweep : sweeps) {
    const std::size_t room = indexed.axes[sweep.axis].size - sweep.length;
    starts.push_back(starts.back() + 1 + (room + sweep.stride - 1) / sweep.stride);
  }
  const auto make = [&indexed, sweeps, starts](std::size_t number) -> std::optional<OutlineEdit> {
    const std::size_t run = number / kRepairs.size();
    const auto start = std::ranges::upper_bound(starts, run) - 1;
    const Sweep& sweep = sweeps[static_cast<std::size_t>(start - starts.begin())];
    const std::size_t room = indexed.axes[sweep.axis].size - sweep.length;
    const std::size_t first = room - std::min(room, (run - *start) * sweep.stride);
    const Repair repair = kRepairs[number % kRepairs.size()];
    if (repair == Repair::merge && indexed.axes[sweep.axis].references.empty()) return std::nullopt;
    OutlineEdit edit(indexed);
    if (!cut(edit, {sweep.axis, first, sweep.length}, repair)) return std::nullopt;
    return edit;
  };
  return {starts.back() * kRepairs.size(), make};
}

// For each axis, the first run has all the slices it may lose, the next has half, and so on to one.
std::vector<Sweep> halving_sweeps(const IndexedOutline& indexed) {
  std::vector<Sweep> sweeps;
  for (std::size_t axis = 0; axis < indexed.axes.size(); ++axis) {
    for (std::size_t length = indexed.axes[axis].spare; length > 0;) {
      sweeps.push_back({axis, length, length});
      length = length == 1 ? 0 : (length + 1) / 2;
    }
  }
  return sweeps;
}

using Row = std::vector<Value>;

// The free values of the slices, if the slices are similar enough to be swapped.
std::vector<Row> rows_of(const IndexedOutline& indexed, const Run& run) {
  const std::vector<Group>& slices = indexed.outline.axes[run.axis].slices;
  const auto field_of = [&](TokenId token) { return indexed.outline.tokens[token].field; };
  std::vector<Row> rows;
  for (std::size_t slice = run.first; slice < run.end(); ++slice) {
    if (!std::ranges::equal(slices[slice], slices[run.first], {}, field_of, field_of)) return {};
    Row& row = rows.emplace_back();
    for (const TokenId token : slices[slice]) row.push_back(indexed.slots[token].value);
  }
  return rows;
}

}  // namespace

// Delta debugging along every axis. It does most of the work, and stops where each slice is needed.
Moves delete_slices(const IndexedOutline& indexed) {
  return cut_along(indexed, halving_sweeps(indexed));
}

// A binary search on each length, for a failure that needs many slices but no particular ones.
Moves trim_ends(const IndexedOutline& indexed) {
  std::vector<Sweep> sweeps = halving_sweeps(indexed);
  for (Sweep& sweep : sweeps) sweep.stride = indexed.axes[sweep.axis].size;
  return cut_along(indexed, std::move(sweeps));
}

// Lowers a count and a value that it limits by as much, as `a+b = n` needs.
Moves trim_with_value(const IndexedOutline& indexed) {
  constexpr std::size_t kNearbyValues = 6;
  const std::vector<Sweep> sweeps = halving_sweeps(indexed);
  const auto make = [&indexed, sweeps](std::size_t number) -> std::optional<OutlineEdit> {
    const Sweep& sweep = sweeps[number / kNearbyValues];
    const Group& counts = indexed.outline.axes[sweep.axis].counts;
    if (counts.empty()) return std::nullopt;
    const auto later =
        std::span(std::ranges::upper_bound(indexed.free, counts.front()), indexed.free.end());
    if (number % kNearbyValues >= later.size()) return std::nullopt;
    const TokenId token = later[number % kNearbyValues];
    const Slot& slot = indexed.slots[token];
    const Wide lowered = Wide{slot.value} - Wide{sweep.length};
    if (slot.high != indexed.slots[counts.front()].value || slot.is_index || lowered < slot.low)
      return std::nullopt;
    OutlineEdit edit(indexed);
    edit.set(token, slot.clamp(lowered));
    const Run end = {sweep.axis, indexed.axes[sweep.axis].size - sweep.length, sweep.length};
    return cut(edit, end, Repair::drop) ? std::optional(std::move(edit)) : std::nullopt;
  };
  return {sweeps.size() * kNearbyValues, make};
}

// For slices that can be deleted only together, such as "()" or one period of a pattern.
Moves delete_short_runs(const IndexedOutline& indexed) {
  constexpr std::size_t kLongest = 4;
  std::vector<Sweep> sweeps;
  for (std::size_t axis = 0; axis < indexed.axes.size(); ++axis) {
    const std::size_t longest = std::min(kLongest, indexed.axes[axis].spare);
    for (std::size_t length = 2; length <= longest; ++length) sweeps.push_back({axis, length, 1});
  }
  return cut_along(indexed, std::move(sweeps));
}

// A bracket and its partner, with or without what lies between them, so that a word stays balanced.
Moves delete_bracket_pairs(const IndexedOutline& indexed) {
  std::vector<Run> pairs;
  for (std::size_t axis = 0; axis < indexed.axes.size(); ++axis) {
    const std::vector<Group>& slices = indexed.outline.axes[axis].slices;
    std::vector<std::size_t> open;
    for (std::size_t slice = 0; slice < slices.size() && !slices[slice].empty(); ++slice) {
      const std::string& text = indexed.outline.tokens[slices[slice][0]].text;
      if (text.size() != 1) continue;
      if (kOpeningBrackets.find(text) != std::string_view::npos) open.push_back(slice);
      if (kClosingBrackets.find(text) == std::string_view::npos || open.empty()) continue;
      pairs.push_back({axis, open.back(), slice + 1 - open.back()});
      open.pop_back();
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Run::length);
  const auto make = [&indexed, pairs](std::size_t number) -> std::optional<OutlineEdit> {
    const Run& pair = pairs[number / 2];
    OutlineEdit edit(indexed);
    const bool is_cut = number % 2 == 0 ? cut(edit, pair, Repair::drop)
                                        : cut(edit, {pair.axis, pair.first}, Repair::drop) &&
                                              cut(edit, {pair.axis, pair.end() - 1}, Repair::drop);
    return is_cut ? std::optional(std::move(edit)) : std::nullopt;
  };
  return {2 * pairs.size(), make};
}

// Sorts each whole axis, then each pair of neighbours. The failure needs any disorder that is left.
Moves sort_slices(const IndexedOutline& indexed) {
  std::vector<Run> runs;
  for (std::size_t axis = 0; axis < indexed.axes.size(); ++axis) {
    if (indexed.outline.axes[axis].kind == AxisKind::square) continue;  // its slices overlap
    const std::size_t size = indexed.axes[axis].size;
    if (size > 2) runs.push_back({axis, 0, size});
    for (std::size_t first = 0; first + 2 <= size; ++first) runs.push_back({axis, first, 2});
  }
  const auto make = [&indexed, runs](std::size_t number) -> std::optional<OutlineEdit> {
    const Run& run = runs[number];
    std::vector<Row> rows = rows_of(indexed, run);
    if (std::ranges::is_sorted(rows)) return std::nullopt;
    std::ranges::sort(rows);
    OutlineEdit edit(indexed);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Group& slice = indexed.outline.axes[run.axis].slices[run.first + i];
      for (std::size_t j = 0; j < slice.size(); ++j) edit.set(slice[j], rows[i][j]);
    }
    return edit;
  };
  return {runs.size(), make};
}

}  // namespace refute::shrinking
