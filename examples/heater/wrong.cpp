// BOJ 23289. It passes the samples, and has one mistake.
#include <cstdio>
#include <cstring>

int rows, columns, goal;
int kind[22][22], heat[22][22], change[22][22];
bool wall_above[22][22], wall_right[22][22], warmed[22][22];
const int kDown[5] = {0, 0, 0, -1, 1};
const int kRight[5] = {0, 1, -1, 0, 0};

bool can_step(int r, int c, int down, int right) {
  if (r + down < 1 || r + down > rows || c + right < 1 || c + right > columns) return false;
  if (down != 0) return !wall_above[down < 0 ? r : r + 1][c];
  return right == 0 || !wall_right[r][right > 0 ? c : c - 1];
}

void blow(int r, int c, int facing, int power) {
  if (power == 0 || warmed[r][c]) return;
  warmed[r][c] = true;
  heat[r][c] += power;
  const int down = kDown[facing], right = kRight[facing];
  for (int side = -1; side <= 1; side++) {
    const int side_r = r + side * right, side_c = c + side * down;
    if (can_step(r, c, side * right, side * down) && can_step(side_r, side_c, down, right)) {
      blow(side_r + down, side_c + right, facing, power - 1);
    }
  }
}

void exchange(int r, int c, int down, int right) {
  if (!can_step(r, c, down, right)) return;
  const int flow = (heat[r][c] - heat[r + down][c + right]) / 4;
  change[r][c] -= flow;
  change[r + down][c + right] += flow;
}

bool play_round() {
  memset(change, 0, sizeof change);
  for (int r = 1; r <= rows; r++) {
    for (int c = 1; c <= columns; c++) {
      const int facing = kind[r][c];
      if (facing == 0 || facing == 5) continue;
      memset(warmed, 0, sizeof warmed);
      blow(r + kDown[facing], c + kRight[facing], facing, 5);
    }
  }
  for (int r = 1; r <= rows; r++) {
    for (int c = 1; c <= columns; c++) {
      exchange(r, c, 0, 1);
      exchange(r, c, 1, 0);
    }
  }
  bool warm_enough = true;
  for (int r = 1; r <= rows; r++) {
    for (int c = 1; c <= columns; c++) {
      heat[r][c] += change[r][c];
      if ((r == 1 || r == rows || c == 1 || c == columns) && heat[r][c] > 0) heat[r][c]--;
      if (kind[r][c] == 5 && heat[r][c] < goal) warm_enough = false;
    }
  }
  return warm_enough;
}

int main() {
  int walls = 0;
  scanf("%d %d %d", &rows, &columns, &goal);
  for (int r = 1; r <= rows; r++) {
    for (int c = 1; c <= columns; c++) scanf("%d", &kind[r][c]);
  }
  for (scanf("%d", &walls); walls > 0; walls--) {
    int r = 0, c = 0, side = 0;
    scanf("%d %d %d", &r, &c, &side);
    wall_above[r][c] = side == 0;
    wall_right[r][c] = side == 1;
  }
  int rounds = 1;
  while (rounds <= 100 && !play_round()) rounds++;
  printf("%d\n", rounds);
}
