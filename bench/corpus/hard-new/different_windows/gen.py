import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 15)
print(n, random.randint(1, n))
print("".join(random.choices("ab", k=n)))
