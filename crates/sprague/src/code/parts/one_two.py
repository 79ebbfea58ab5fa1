# Taking k matters only if it is a multiple of 3. Then the period is k + 1.
def grundy(n, k):
    if k < 1 or k % 3 != 0:
        return n % 3
    return 3 if n % (k + 1) == k else n % (k + 1) % 3
