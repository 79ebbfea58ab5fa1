# n mod (low + high), where that sum may not fit in 64 bits.
def residue(n, low, high):
    return n % (low + high) if n - low >= high else n

def grundy(n, low, high):
    return 0 if high < low else residue(n, low, high) // low
