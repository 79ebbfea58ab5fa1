# g(n) = n / k if k divides n, and else g(n - n / k - 1). Equal steps are taken at once.
def grundy(heap, k):
    n = heap
    while n % k != 0:
        step = n // k + 1
        n -= ((n % k - 1) // step + 1) * step
    return n // k
