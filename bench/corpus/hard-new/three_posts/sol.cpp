#include <cstdio>
using namespace std;

struct Point {
    long long x, y;
};

int cross(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

int main() {
    Point p[3];
    for (Point& post : p) scanf("%lld %lld", &post.x, &post.y);
    puts(cross(p[0], p[1], p[2]) != 0 ? "YES" : "NO");
}
