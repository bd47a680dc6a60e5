#include <cstdio>
using namespace std;

char grid[605][605];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    long long total = 0;
    for (int top = 0; top < n; top++)
        for (int bottom = top; bottom < n; bottom++)
            for (int left = 0; left < m; left++) {
                int rocks = 0;
                for (int right = left; right < m; right++) {
                    for (int i = top; i <= bottom; i++) rocks += grid[i][right] == '#';
                    total += rocks == 0;
                }
            }
    printf("%lld\n", total);
}
