# One of the bucket counts that libstdc++ grows through.
BUCKETS = 172933
m = 100000
print(m)
for i in range(1, m + 1):
    print((2 * i - 1) * BUCKETS, 2 * i * BUCKETS)
