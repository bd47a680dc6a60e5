#include <algorithm>
#include <cstdio>
using namespace std;

char row[505];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int side[501][501];
    int best = 0, count = 0;
    for (int i = 1; i <= n; i++) {
        scanf("%s", row + 1);
        for (int j = 1; j <= m; j++) {
            if (row[j] == '#') continue;
            side[i][j] = min(side[i - 1][j - 1], min(side[i - 1][j], side[i][j - 1])) + 1;
            if (side[i][j] > best) best = side[i][j], count = 0;
            if (side[i][j] == best) count++;
        }
    }
    printf("%d %d\n", best, count);
}
