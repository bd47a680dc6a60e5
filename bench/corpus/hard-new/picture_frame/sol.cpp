#include <algorithm>
#include <cstdio>
using namespace std;

char grid[35][35];

int dark(int i, int j) { return grid[i][j] == '#'; }

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int top = n, bottom = 0, left = m, right = 0;
    for (int i = 1; i <= n; i++) {
        scanf("%s", grid[i] + 1);
        for (int j = 1; j <= m; j++)
            if (dark(i, j)) {
                top = min(top, i), bottom = max(bottom, i);
                left = min(left, j), right = max(right, j);
            }
    }
    bool frame = bottom - top >= 2 && right - left >= 2;
    for (int i = top; i <= bottom; i++)
        for (int j = left; j <= right; j++)
            if (i == top || i == bottom || j == left || j == right) {
                int around = dark(i - 1, j) + dark(i + 1, j) + dark(i, j - 1) + dark(i, j + 1);
                if (!dark(i, j) || around != 2) frame = false;
            }
    puts(frame ? "YES" : "NO");
}
