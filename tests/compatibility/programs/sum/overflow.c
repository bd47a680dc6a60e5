#include <stdio.h>

int main(void) {
  int n = 0, a = 0, sum = 0;
  volatile int large = 2147483645;
  scanf("%d", &n);
  large += n;
  while (scanf("%d", &a) == 1) sum += a;
  printf("%d\n", sum);
}
