#include "../strict.h"

int main() {
    for (int i = 0; i < 3; i++) readIntLine(2, 1, 1000000000, "coordinate");
    readEnd();
}
