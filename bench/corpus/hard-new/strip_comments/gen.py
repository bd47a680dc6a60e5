import random
import sys

random.seed(int(sys.argv[1]))
pieces = ["a", "x=1;", "/*", "*/", '"', "/", "*"]
print("".join(random.choices(pieces, k=random.randint(1, 10))))
