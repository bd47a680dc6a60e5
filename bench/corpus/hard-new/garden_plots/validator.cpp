#include "../strict.h"

int main() {
    int n = readIntSpace(1, 600, "n");
    int m = readIntNewline(1, 600, "m");
    while (n--) readWordLine(m, ".#");
    readEnd();
}
