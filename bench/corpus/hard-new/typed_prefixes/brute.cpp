#include <cstdio>
#include <cstring>
using namespace std;

char words[100000][32];

int main() {
    int n, total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%s", words[i]);
        for (int length = strlen(words[i]); length > 0; length--) {
            int earlier = 0;
            for (int j = 0; j < i; j++) earlier += strncmp(words[i], words[j], length) == 0;
            total += earlier == 0;
        }
    }
    printf("%d\n", total);
}
