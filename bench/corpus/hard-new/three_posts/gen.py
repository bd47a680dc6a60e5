import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(3):
    print(random.randint(1, 10), random.randint(1, 10))
