#include <algorithm>
#include <cstdio>
using namespace std;

char grid[505][505];

int main() {
    int n, m, best = 0, count = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    for (int side = 1; side <= min(n, m); side++) {
        int squares = 0;
        for (int top = 0; top + side <= n; top++)
            for (int left = 0; left + side <= m; left++) {
                int rocks = 0;
                for (int i = 0; i < side; i++)
                    for (int j = 0; j < side; j++) rocks += grid[top + i][left + j] == '#';
                squares += rocks == 0;
            }
        if (squares == 0) break;
        best = side, count = squares;
    }
    printf("%d %d\n", best, count);
}
