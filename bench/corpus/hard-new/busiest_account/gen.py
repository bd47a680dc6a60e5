import random
import sys

random.seed(int(sys.argv[1]))
m = random.randint(1, 10)
print(m)
for _ in range(m):
    print(random.randint(1, 10), random.randint(1, 10))
