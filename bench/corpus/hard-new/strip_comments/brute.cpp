#include <cstdio>
#include <cstring>
using namespace std;

char s[70];

int main() {
    scanf("%s", s);
    int n = strlen(s), kept = n;
    for (int i = 0; i < n;) {
        if (strncmp(s + i, "/*", 2) == 0) {
            const char* close = strstr(s + i + 2, "*/");
            int end = close ? close + 2 - s : n;
            kept -= end - i;
            i = end;
        } else if (s[i++] == '"') {
            while (i < n && s[i] != '"') i += s[i] == '\\' ? 2 : 1;
            i++;
        }
    }
    printf("%d\n", kept);
}
