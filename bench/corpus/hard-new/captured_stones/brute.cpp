#include <cstdio>
using namespace std;

char board[11][12];

// Whether a path of white stones leads from this point to the target.
bool reaches(int r, int c, char target, bool seen[11][11]) {
    if (board[r][c] == target) return true;
    if (board[r][c] != 'W' || seen[r][c]) return false;
    seen[r][c] = true;
    return reaches(r - 1, c, target, seen) || reaches(r + 1, c, target, seen) ||
           reaches(r, c - 1, target, seen) || reaches(r, c + 1, target, seen);
}

int main() {
    for (int r = 1; r <= 9; r++) scanf("%s", board[r] + 1);
    int captured = 0;
    for (int r = 1; r <= 9; r++)
        for (int c = 1; c <= 9; c++) {
            bool first[11][11] = {}, second[11][11] = {};
            if (board[r][c] == 'W') captured += reaches(r, c, '*', first) && !reaches(r, c, '.', second);
        }
    printf("%d\n", captured);
}
