#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

typedef unsigned long long Hash;
const Hash BASE = 131;
char s[100005];

int main() {
    int n, k;
    scanf("%d %d %s", &n, &k, s);
    Hash power = 1, window = 0;
    for (int i = 0; i < k; i++) power = power * BASE;
    vector<Hash> hashes;
    for (int i = 0; i < n; i++) {
        window = window * BASE + s[i];
        if (i >= k) window = window - power * s[i - k];
        if (i >= k - 1) hashes.push_back(window);
    }
    sort(hashes.begin(), hashes.end());
    printf("%d\n", int(unique(hashes.begin(), hashes.end()) - hashes.begin()));
}
