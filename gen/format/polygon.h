// Strictly convex polygons, with their corners in counter-clockwise order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gen/random.h"

namespace refute::format {

using Point = std::pair<std::int64_t, std::int64_t>;

constexpr std::int64_t kMaxCoordinate = 1'000'000'000'000'000'000;

struct Extent {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// The first corner at which the polygon is not convex.
std::optional<std::size_t> find_bad_corner(std::span<const Point> corners);

// How many corners, up to `wanted`, draw_polygon is sure to fit into the room.
std::int64_t most_corners(Extent room, std::int64_t wanted);

// With coordinates from 0 to the room's. Nothing if so many corners do not fit.
std::optional<std::vector<Point>> draw_polygon(Random& random, Extent room, std::int64_t corners);

}  // namespace refute::format
