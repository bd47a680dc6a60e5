#include "gen/format/polygon.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "gen/format/expression.h"

namespace refute::format {
namespace {

bool turns_left(Point a, Point b, Point c) {
  return Wide{b.first - a.first} * (c.second - a.second) >
         Wide{b.second - a.second} * (c.first - a.first);
}

std::vector<Point> convex_hull(std::vector<Point> points) {
  std::ranges::sort(points);
  std::vector<Point> hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Point& point : points) {
      while (hull.size() >= start + 2 && !turns_left(hull[hull.size() - 2], hull.back(), point)) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

// Up to `count` of the shortest sides with different slopes. Each is used twice, once in each
// direction, and that polygon fits into the room.
std::vector<Point> shortest_sides(Extent room, std::int64_t count) {
  std::vector<Point> sides;
  for (std::int64_t length = 1; length <= room.width + room.height; ++length) {
    for (std::int64_t i = 0; i < 2 * length; ++i) {
      // Flat and steep sides take turns, so that width and height are used up together.
      const std::int64_t across = i / 2;
      const Point side =
          i % 2 == 0 ? Point(length - across, across) : Point(across, across - length);
      if (std::gcd(side.first, side.second) != 1) continue;
      room = {room.width - side.first, room.height - std::abs(side.second)};
      if (std::ssize(sides) >= count || room.width < 0 || room.height < 0) return sides;
      sides.push_back(side);
    }
  }
  return sides;
}

std::vector<Point> tightest_polygon(Extent room, std::int64_t corners) {
  std::vector<Point> sides = shortest_sides(room, (corners + 1) / 2);
  std::ranges::sort(sides, [](Point a, Point b) { return turns_left({}, a, b); });
  std::vector<Point> polygon;
  Point at;
  for (const int sign : {1, -1}) {
    for (const auto& [right, up] : sides) {
      polygon.push_back(at = {at.first + sign * right, at.second + sign * up});
    }
  }
  return polygon;
}

// The hull of points that lie on an ellipse, or anywhere.
std::vector<Point> random_polygon(Random& random, Extent room, std::int64_t corners) {
  const auto part_of = [](std::int64_t size, double share) {
    return std::min(size, static_cast<std::int64_t>(share * (static_cast<double>(size) + 1)));
  };
  const bool is_round = corners > 8 || random.chance(0.5);
  std::vector<Point> points;
  while (std::ssize(points) < 3 * corners) {
    double x = random.fraction();
    double y = random.fraction();
    if (is_round) {
      // Sine and cosine would not give the same digits with every library.
      const double slope = 2 * x - 1;
      x = 0.5 + (y < 0.5 ? -0.5 : 0.5) * (1 - slope * slope) / (1 + slope * slope);
      y = 0.5 + slope / (1 + slope * slope);
    }
    points.emplace_back(part_of(room.width, x), part_of(room.height, y));
  }
  return convex_hull(std::move(points));
}

// To the middle of the room, where the smallest numbers often are, or to one of its corners.
void move_into(Random& random, Extent room, std::vector<Point>& polygon) {
  const std::uint64_t halves = random.below(3);
  const auto move = [&](std::int64_t Point::* axis, std::int64_t size) {
    const auto [least, most] = std::ranges::minmax(polygon, {}, axis);
    const std::int64_t spare = size - (most.*axis - least.*axis);
    for (Point& corner : polygon) corner.*axis += narrow(Wide{spare} * halves / 2) - least.*axis;
  };
  move(&Point::first, room.width);
  move(&Point::second, room.height);
}

}  // namespace

std::optional<std::size_t> find_bad_corner(std::span<const Point> corners) {
  const std::size_t count = corners.size();
  int lowest_corners = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Point before = corners[(i + count - 1) % count];
    const Point after = corners[(i + 1) % count];
    // A star also turns left at each corner, but it goes round more than once.
    if (corners[i] < before && corners[i] < after) ++lowest_corners;
    if (!turns_left(before, corners[i], after) || lowest_corners > 1) return i;
  }
  return std::nullopt;
}

std::int64_t most_corners(Extent room, std::int64_t wanted) {
  return std::min(wanted, 2 * std::ssize(shortest_sides(room, (wanted + 1) / 2)));
}

std::optional<std::vector<Point>> draw_polygon(Random& random, Extent room, std::int64_t corners) {
  if (corners < 3) return std::nullopt;
  // In a small room, sides are often parallel, and corners share coordinates.
  const std::int64_t small = corners * random.between(1, 4);
  const Extent used =
      random.chance(0.5) ? room : Extent{std::min(room.width, small), std::min(room.height, small)};
  std::vector<Point> polygon = random_polygon(random, used, corners);
  if (std::ssize(polygon) < corners) polygon = tightest_polygon(room, corners);
  if (std::ssize(polygon) < corners) return std::nullopt;

  std::vector<Point> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const auto missing = static_cast<std::size_t>(corners) - kept.size();
    if (random.below(polygon.size() - i) < missing) kept.push_back(polygon[i]);
  }
  std::ranges::rotate(kept, kept.begin() + random.between<std::int64_t>(0, corners - 1));
  move_into(random, room, kept);
  return kept;
}

}  // namespace refute::format
