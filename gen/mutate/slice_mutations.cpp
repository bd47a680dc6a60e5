#include <algorithm>
#include <numeric>

#include "gen/mutate/mutate.h"
#include "gen/mutate/special_values.h"

namespace refute {
namespace {

using SliceOrder = std::vector<std::size_t>;

class SliceMutator {
 public:
  SliceMutator(const MutationContext& context, std::size_t axis, Random& random)
      : context_(context),
        number_(axis),
        axis_(context.outline.axes[axis]),
        random_(random),
        input_(context.outline),
        order_(axis_.slices.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::optional<std::string> mutate() {
    if (axis_.kind == AxisKind::tree_edges && random_.chance(0.7)) return add_leaves();
    if (axis_.kind == AxisKind::edges && random_.chance(0.3)) return add_leaves();
    const std::int64_t size = std::ssize(order_);
    const std::int64_t length = random_.chance(0.5) ? 1 : any_magnitude(random_, size);
    const auto run = order_.begin() + random_.between<std::int64_t>(0, size - length);
    const SliceOrder slices(run, run + length);
    switch (random_.below(10)) {
      case 0:
      case 1:
        if (length == size) return std::nullopt;
        order_.erase(run, run + length);
        break;
      case 2:
        order_.insert(run + length, slices.begin(), slices.end());
        break;
      case 3:
        order_.insert(random_.chance(0.5) ? order_.end() : any_place(), slices.begin(),
                      slices.end());
        break;
      case 4:
        order_.erase(run, run + length);
        order_.insert(any_place(), slices.begin(), slices.end());
        break;
      case 5:
        random_.chance(0.5) ? std::reverse(run, run + length) : random_.shuffle(order_);
        break;
      case 6:
        grow_to(interesting_size());
        break;
      default:
        return insert_from_donor();
    }
    return order_.size() <= std::max(largest_size(), axis_.slices.size()) ? std::optional(render())
                                                                          : std::nullopt;
  }

  std::string enlarge() {
    grow_to(largest_size());
    return render();
  }

 private:
  SliceOrder::iterator any_place() {
    return order_.begin() + random_.between<std::int64_t>(0, std::ssize(order_));
  }

  std::size_t largest_size() const {
    std::size_t largest_slice = 1;
    for (const std::vector<TokenId>& slice : axis_.slices)
      largest_slice = std::max(largest_slice, slice.size());
    const std::size_t others = context_.outline.tokens.size();
    const std::size_t room = context_.most_tokens - std::min(others, context_.most_tokens);
    std::size_t size = axis_.slices.size() + room / largest_slice;
    for (const TokenId count : axis_.counts) {
      size = std::min(size, static_cast<std::size_t>(
                                std::max<std::int64_t>(context_.outline.tokens[count].high, 1)));
    }
    return size;
  }

  // Two numbers that a program compared may be a size and the threshold that it has to reach.
  std::int64_t interesting_growth() {
    if (context_.operands.empty() || random_.chance(0.6))
      return any_magnitude(random_, 2 * std::ssize(order_));
    const auto [left, right] = random_.pick(context_.operands);
    const Wide distance = left < right ? Wide{right} - left : Wide{left} - right;
    return static_cast<std::int64_t>(std::min<Wide>(distance, context_.most_tokens));
  }

  std::size_t interesting_size() {
    const ValueList& constants = context_.dictionary.numbers;
    if (constants.empty() || random_.chance(0.7)) return order_.size() + interesting_growth();
    const Wide size = Wide{random_.pick(constants)} * random_.between(1, 2);
    return static_cast<std::size_t>(
        std::clamp<Wide>(size + random_.between(-1, 1), 1, largest_size()));
  }

  // By repeating the whole input, each slice in its place, or the last slice.
  void grow_to(std::size_t size) {
    const std::size_t before = order_.size();
    const std::uint64_t way = random_.below(4);
    order_.resize(size);
    for (std::size_t i = 0; i < size; ++i) {
      order_[i] = way == 0 ? i * before / size : way == 1 ? std::min(i, before - 1) : i % before;
    }
  }

  // Closes the gaps that deleted slices leave in a permutation. Returns whether there is one.
  bool renumber_permutations() {
    std::vector<bool> is_kept(axis_.slices.size());
    for (const std::size_t slice : order_) is_kept[slice] = true;
    bool has_one = false;
    for (const std::vector<TokenId>& field : context_.fields) {
      const Token& first = context_.outline.tokens[field.front()];
      if (field.size() != is_kept.size() || Wide{first.high} - first.low + 1 != std::ssize(field))
        continue;
      std::map<std::int64_t, std::size_t> slice_by_value;
      for (std::size_t slice = 0; slice < field.size(); ++slice)
        slice_by_value[input_.value(field[slice])] = slice;
      if (slice_by_value.size() != field.size()) continue;
      has_one = true;
      for (std::int64_t next = first.low; const auto& [value, slice] : slice_by_value) {
        if (is_kept[slice]) input_.set(field[slice], next++);
      }
    }
    return has_one;
  }

  // Copies may have to differ from each other, and may have to keep rising.
  std::string render() {
    const bool has_permutation = renumber_permutations();
    if (order_.size() <= axis_.slices.size() || (!has_permutation && random_.chance(0.5)))
      return input_.rearranged(number_, order_);
    const bool is_rising = has_permutation || random_.chance(0.4);
    std::vector<Wide> largest(context_.outline.fields.size());
    std::vector<bool> is_free(context_.outline.tokens.size());
    for (const std::vector<TokenId>& field : context_.fields) {
      for (const TokenId id : field) is_free[id] = true;
      largest[context_.outline.tokens[field.front()].field] =
          std::ranges::max(input_.values(field));
    }
    return input_.rearranged(number_, order_, [&](TokenId id) {
      const Token& token = context_.outline.tokens[id];
      if (token.kind != TokenKind::integer || !is_free[id]) return;
      // The old range may end at the old count, so a rising value is not held to it.
      const Wide next = is_rising ? ++largest[token.field]
                                  : random_.between(token.low, std::max(token.low, token.high));
      input_.set_text(id, std::to_string(static_cast<std::int64_t>(next)));
    });
  }

  // Another input has kinds of queries that this one may lack.
  std::optional<std::string> insert_from_donor() {
    const Outline* donor = context_.donor;
    if (donor == nullptr || number_ >= donor->axes.size() || donor->axes[number_].slices.empty())
      return std::nullopt;
    const std::vector<TokenId>& theirs = random_.pick(donor->axes[number_].slices);
    const std::size_t slice =
        random_.chance(0.3) ? order_.size() - 1 : random_.below(order_.size());
    const std::vector<TokenId>& ours = axis_.slices[slice];
    const auto is_whole_lines = [](const Outline& outline, const std::vector<TokenId>& ids) {
      return !ids.empty() && ids.back() - ids.front() + 1 == ids.size() &&
             outline.tokens[ids.back()].kind == TokenKind::line_end;
    };
    if (!is_whole_lines(*donor, theirs) || !is_whole_lines(context_.outline, ours))
      return std::nullopt;
    const std::string lines = ChangedInput(*donor).render(theirs.front(), theirs.back() + 1);
    const std::string before = input_.render(0, ours.front());
    if (random_.chance(0.4) || order_.size() >= largest_size()) {
      return before + lines +
             input_.render(ours.back() + 1, static_cast<TokenId>(context_.outline.tokens.size()));
    }
    for (const TokenId count : axis_.counts) input_.set(count, input_.value(count) + 1);
    input_.set_text(ours.back(), "\n" + lines);
    return input_.render();
  }

  // New edges from one vertex, each with a new vertex at its other end. A tree grows only like
  // this.
  std::optional<std::string> add_leaves() {
    if (!axis_.partner) return std::nullopt;
    const Axis& vertices = context_.outline.axes[*axis_.partner];
    const std::vector<TokenId>& edge = random_.pick(axis_.slices);
    // With `m-1` edges, one slice has no edge.
    if (edge.empty()) return std::nullopt;
    const TokenId end = edge.front() + static_cast<TokenId>(random_.below(2));
    const auto index = std::ranges::find(vertices.indexes, end, &Index::token);
    const std::int64_t leaves = random_.chance(0.5) ? 1 : interesting_growth();
    if (index == vertices.indexes.end() || order_.size() + leaves > largest_size())
      return std::nullopt;
    SliceOrder order(vertices.slices.size());
    std::iota(order.begin(), order.end(), 0);
    ChangedInput leaf(context_.outline);
    std::string lines = "\n";
    for (std::int64_t added = 0; added < leaves; ++added) {
      leaf.set_text(end, std::to_string(index->base + std::ssize(order)));
      lines += leaf.render(edge.front(), edge.back() + 1);
      order.push_back(random_.below(vertices.slices.size()));
    }
    input_.set_text(edge.back(), std::move(lines));
    for (const TokenId count : axis_.counts)
      input_.set_text(count, std::to_string(input_.value(count) + leaves));
    return input_.rearranged(*axis_.partner, order);
  }

  const MutationContext& context_;
  std::size_t number_;
  const Axis& axis_;
  Random& random_;
  ChangedInput input_;
  SliceOrder order_;
};

// A square's slices overlap, so they cannot be rearranged.
std::optional<SliceMutator> mutator_of_any_axis(const MutationContext& context, Random& random) {
  const std::vector<Axis>& axes = context.outline.axes;
  if (axes.empty()) return std::nullopt;
  const std::size_t axis = context.axis ? *context.axis : random.below(axes.size());
  if (axes[axis].slices.empty() || axes[axis].kind == AxisKind::square) return std::nullopt;
  return std::make_optional<SliceMutator>(context, axis, random);
}

}  // namespace

std::optional<std::string> mutate_slices(const MutationContext& context, Random& random) {
  std::optional<SliceMutator> mutator = mutator_of_any_axis(context, random);
  return mutator ? mutator->mutate() : std::nullopt;
}

std::optional<std::string> enlarge(const MutationContext& context, Random& random) {
  std::optional<SliceMutator> mutator = mutator_of_any_axis(context, random);
  return mutator ? std::optional(mutator->enlarge()) : std::nullopt;
}

}  // namespace refute
