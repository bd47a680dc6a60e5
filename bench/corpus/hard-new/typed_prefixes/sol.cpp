#include <cstdio>
using namespace std;

const int NODES = 100005;
int child[NODES][26];

int main() {
    int n, used = 0;
    scanf("%d", &n);
    while (n--) {
        char s[32];
        scanf("%s", s);
        int at = 0;
        for (int i = 0; s[i]; i++) {
            int& to = child[at][s[i] - 'a'];
            if (!to) to = ++used;
            at = to;
        }
    }
    printf("%d\n", used);
}
