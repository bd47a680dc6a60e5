// Counts each test's distinct values, and then clears what the test touched.
#include <cstdio>

int seen[1000001], a[200000];

int main() {
    int t, n;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d", &n) == 1) {
        int distinct = 0;
        for (int i = 0; i < n && scanf("%d", &a[i]) == 1; i++) distinct += !seen[a[i]]++;
        printf("%d\n", distinct);
        for (int i = 0; i < n; i++) seen[a[i]] = 0;
    }
}
