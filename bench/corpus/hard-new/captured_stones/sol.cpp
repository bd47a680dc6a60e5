#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int DR[] = {-1, 0, 1, 0}, DC[] = {0, 1, 0, -1};
char board[11][12];
int group[11][11], stones[82];
bool breathes[82];

void flood(int r, int c, int id) {
    if (board[r][c] == '.') breathes[id] = true;
    if (board[r][c] != 'W' || group[r][c]) return;
    group[r][c] = id;
    stones[id]++;
    for (int d = 0; d < 4; d++) flood(r + DR[d], c + DC[d], id);
}

int main() {
    for (int r = 1; r <= 9; r++) scanf("%s", board[r] + 1);
    int groups = 0, row = 0, column = 0;
    for (int r = 1; r <= 9; r++)
        for (int c = 1; c <= 9; c++) {
            if (board[r][c] == 'W' && !group[r][c]) flood(r, c, ++groups);
            if (board[r][c] == '*') row = r, column = c;
        }
    vector<int> touched;
    for (int d = 0; d < 4; d++) {
        int id = group[row + DR[d]][column + DC[d]];
        if (id && !breathes[id]) touched.push_back(id);
    }
    touched.erase(unique(touched.begin(), touched.end()), touched.end());
    int captured = 0;
    for (int id : touched) captured += stones[id];
    printf("%d\n", captured);
}
