import random
import sys

random.seed(int(sys.argv[1]))
print("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=random.randint(1, 20))))
