#include <cstdio>
#include <cstring>
using namespace std;

char s[1005];

int main() {
    scanf("%s", s);
    int found = 0;
    for (int i = 0; s[i]; i++) found += strncmp(s + i, "tatami", 6) == 0;
    printf("%d\n", found);
}
