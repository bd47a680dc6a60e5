#include <cstdio>
#include <string>
using namespace std;

char s[300005];

int main() {
    scanf("%s", s);
    string word = s, best = word;
    int start = 0;
    for (int i = 1; i < (int)word.size(); i++) {
        string turned;
        for (size_t j = 0; j < word.size(); j++) turned += word[(i + j) % word.size()];
        if (turned < best) best = turned, start = i;
    }
    printf("%d\n", start + 1);
}
