import random
import sys

random.seed(int(sys.argv[1]))
cells = random.choices(".BW", k=81)
cells[random.randrange(81)] = "*"
for r in range(9):
    print("".join(cells[9 * r:9 * r + 9]))
