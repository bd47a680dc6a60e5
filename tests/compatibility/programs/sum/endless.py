input()
a = list(map(int, input().split()))
while len(a) > 2:
    pass
print(sum(a))
