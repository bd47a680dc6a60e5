#include "../strict.h"

int main() {
    int n = readIntSpace(3, 30, "n");
    int m = readIntNewline(3, 30, "m");
    while (n--) readWordLine(m, ".#");
    readEnd();
}
