input()
a = list(map(int, input().split()))
assert len(a) < 3
print(sum(a))
