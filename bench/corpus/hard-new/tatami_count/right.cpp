#include <cstdio>
using namespace std;

const char PATTERN[] = "tatami";
char s[1005];

int main() {
    scanf("%s", s);
    int matched = 0, found = 0;
    for (int i = 0; s[i]; i++) {
        if (s[i] == PATTERN[matched]) matched++;
        else if (matched == 4 && s[i] == 't') matched = 3;
        else matched = s[i] == PATTERN[0];
        if (matched == 6) found++, matched = 0;
    }
    printf("%d\n", found);
}
