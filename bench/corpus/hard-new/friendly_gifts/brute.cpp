#include <cstdio>
using namespace std;

int a[50000], b[50000];
long long coins[50005];

int main() {
    int n, m, q;
    scanf("%d %d %d", &n, &m, &q);
    for (int i = 0; i < m; i++) scanf("%d %d", &a[i], &b[i]);
    while (q--) {
        int v, x;
        scanf("%d %d", &v, &x);
        for (int i = 0; i < m; i++) {
            if (a[i] == v) coins[b[i]] += x;
            if (b[i] == v) coins[a[i]] += x;
        }
        printf("%lld\n", coins[v]);
    }
}
