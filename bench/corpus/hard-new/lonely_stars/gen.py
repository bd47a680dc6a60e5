import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 10)
print(n)
for _ in range(n):
    print(random.randint(0, 5), random.randint(0, 5))
