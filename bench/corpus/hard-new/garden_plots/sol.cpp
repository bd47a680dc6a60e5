#include <cstdio>
#include <vector>
using namespace std;

int height[605], ending[605];
char row[605];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    int total = 0;
    while (n--) {
        scanf("%s", row + 1);
        vector<int> lower = {0};
        for (int j = 1; j <= m; j++) {
            height[j] = row[j] == '.' ? height[j] + 1 : 0;
            while (height[lower.back()] > height[j]) lower.pop_back();
            ending[j] = ending[lower.back()] + height[j] * (j - lower.back());
            lower.push_back(j);
            total += ending[j];
        }
    }
    printf("%d\n", total);
}
