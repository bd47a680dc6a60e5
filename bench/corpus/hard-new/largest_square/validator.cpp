#include "../strict.h"

int main() {
    int n = readIntSpace(1, 500, "n");
    int m = readIntNewline(1, 500, "m");
    while (n--) readWordLine(m, ".#");
    readEnd();
}
