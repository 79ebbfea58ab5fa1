# The heaps of one value start at value * k, and n is followed by n + n / (k - 1) + 1.
def greatest_with(target, end, k):
    if target > end // k:
        return -1
    n = target * k
    while k > 1 and n // (k - 1) < end - n:
        step = n // (k - 1) + 1
        n += min((k - 2 - n % (k - 1)) // step + 1, (end - n) // step) * step
    return n

def least_with(target, start, k):
    n = greatest_with(target, start, k)
    if n < 0:
        return target * k if target <= LARGEST // k else -1
    if n == start:
        return n
    return n + n // (k - 1) + 1 if k > 1 and n // (k - 1) < LARGEST - n else -1
