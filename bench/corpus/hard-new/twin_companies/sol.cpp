#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<vector<int>> describe(int n) {
    vector<int> parent(n + 1), depth(n + 1), size(n + 1, 1), height(n + 1), children(n + 1);
    for (int v = 2; v <= n; v++) {
        scanf("%d", &parent[v]);
        depth[v] = depth[parent[v]] + 1;
    }
    vector<vector<int>> vertices;
    for (int v = n; v >= 1; v--) {
        vertices.push_back({depth[v], size[v], height[v], children[v]});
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
