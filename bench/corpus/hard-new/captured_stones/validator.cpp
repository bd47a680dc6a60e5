#include "../strict.h"

int main() {
    int moves = 0;
    for (int r = 0; r < 9; r++)
        for (char cell : readWordLine(9, ".BW*")) moves += cell == '*';
    require(moves == 1, "there must be exactly one move");
    readEnd();
}
