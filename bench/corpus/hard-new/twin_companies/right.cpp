#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>
using namespace std;

map<vector<int>, int> shapes;

vector<vector<int>> describe(int n) {
    vector<int> parent(n + 1), depth(n + 1), size(n + 1, 1), height(n + 1), children(n + 1);
    for (int v = 2; v <= n; v++) {
        scanf("%d", &parent[v]);
        depth[v] = depth[parent[v]] + 1;
    }
    vector<vector<int>> vertices, below(n + 1);
    for (int v = n; v >= 1; v--) {
        sort(below[v].begin(), below[v].end());
        int shape = shapes.emplace(below[v], shapes.size()).first->second;
        below[parent[v]].push_back(shape);
        vertices.push_back({shape, depth[v], size[v], height[v], children[v]});
        size[parent[v]] += size[v];
        height[parent[v]] = max(height[parent[v]], height[v] + 1);
        children[parent[v]]++;
    }
    sort(vertices.begin(), vertices.end());
    return vertices;
}

int main() {
    int n;
    scanf("%d", &n);
    puts(describe(n) == describe(n) ? "YES" : "NO");
}
