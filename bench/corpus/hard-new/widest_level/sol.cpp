#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<int> adj[100005];
int n, depth[100005];

void dfs(int v, int parent) {
    for (int u : adj[v])
        if (u != parent) {
            depth[u] = depth[v] + 1;
            dfs(u, v);
        }
}

int widest() {
    int count[100005];
    int best = 0;
    for (int v = 1; v <= n; v++) best = max(best, ++count[depth[v]]);
    return best;
}

int main() {
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    dfs(1, 0);
    printf("%d\n", widest());
}
