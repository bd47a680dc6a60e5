#include <algorithm>
#include <cstdio>
using namespace std;

int a[100005], b[100005], level[100005];

int main() {
    int n, best = 1;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) scanf("%d %d", &a[i], &b[i]);
    level[1] = 1;
    for (int d = 1; d < n; d++) {
        int width = 0;
        for (int i = 1; i < n; i++) {
            if (level[a[i]] == d && !level[b[i]]) level[b[i]] = d + 1, width++;
            if (level[b[i]] == d && !level[a[i]]) level[a[i]] = d + 1, width++;
        }
        best = max(best, width);
    }
    printf("%d\n", best);
}
