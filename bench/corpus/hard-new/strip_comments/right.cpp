#include <cstdio>
#include <cstring>
using namespace std;

char s[70];

int main() {
    scanf("%s", s);
    int n = strlen(s), kept = 0;
    bool inString = false, inComment = false;
    for (int i = 0; i < n; i++) {
        if (inComment) {
            if (s[i] == '*' && s[i + 1] == '/') inComment = false, i++;
        } else if (inString) {
            kept++;
            if (s[i] == '\\' && i + 1 < n) kept++, i++;
            else if (s[i] == '"') inString = false;
        } else if (s[i] == '/' && s[i + 1] == '*') {
            inComment = true, i++;
        } else {
            kept++;
            inString = s[i] == '"';
        }
    }
    printf("%d\n", kept);
}
