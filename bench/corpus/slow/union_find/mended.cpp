// Joins sets (0) and tells whether two elements share one (1), with path halving.
#include <cstdio>

int parent[200001];

int find(int x) {
    while (parent[x] != x) x = parent[x] = parent[parent[x]];
    return x;
}

int main() {
    int n, q, kind, a, b;
    if (scanf("%d %d", &n, &q) != 2) return 1;
    for (int i = 1; i <= n; i++) parent[i] = i;
    while (q-- && scanf("%d %d %d", &kind, &a, &b) == 3) {
        a = find(a), b = find(b);
        if (kind == 0) parent[a] = b;
        else puts(a == b ? "YES" : "NO");
    }
}
