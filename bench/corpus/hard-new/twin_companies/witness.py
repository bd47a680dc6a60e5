# Vertices 2 and 3 each have three branches; the trees share out the two forks differently.
def tree(forks):
    parents = [1, 1]
    for owner, branches in zip((2, 3), forks):
        for is_fork in branches:
            top = len(parents) + 2
            parents += [owner, top, top if is_fork else top + 1]
    return parents


print(21)
print(*tree([(0, 1, 1), (0, 0, 0)]))
print(*tree([(0, 0, 1), (0, 0, 1)]))
