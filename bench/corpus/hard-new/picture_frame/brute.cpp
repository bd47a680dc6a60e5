#include <cstdio>
using namespace std;

int n, m;
char grid[35][35];

bool isFrame(int top, int bottom, int left, int right) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            bool within = top <= i && i <= bottom && left <= j && j <= right;
            bool inside = top < i && i < bottom && left < j && j < right;
            if ((grid[i][j] == '#') != (within && !inside)) return false;
        }
    return true;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", grid[i]);
    bool found = false;
    for (int top = 0; top < n; top++)
        for (int bottom = top + 2; bottom < n; bottom++)
            for (int left = 0; left < m; left++)
                for (int right = left + 2; right < m; right++)
                    if (isFrame(top, bottom, left, right)) found = true;
    puts(found ? "YES" : "NO");
}
