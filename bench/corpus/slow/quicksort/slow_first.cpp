// Sorts with the first element as the pivot.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<int> a;

void quicksort(int low, int high) {
    while (low < high) {
        int pivot = a[low], i = low, j = high;
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) std::swap(a[i++], a[j--]);
        }
        quicksort(low, j);
        low = i;
    }
}

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    a.resize(n);
    for (int& x : a)
        if (scanf("%d", &x) != 1) return 1;
    quicksort(0, n - 1);
    for (int x : a) printf("%d\n", x);
}
