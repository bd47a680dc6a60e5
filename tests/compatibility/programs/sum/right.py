input()
a = list(map(int, input().split()))
print(sum(reversed(a)))
