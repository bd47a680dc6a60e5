#include "../strict.h"

int main() {
    int n = readIntNewline(1, 100000, "n");
    while (n--) readIntLine(2, 0, 1000000000, "coordinate");
    readEnd();
}
