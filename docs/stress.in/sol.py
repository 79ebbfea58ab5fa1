"""A wrong solution to WINNER: it only tries to take powers of two."""


def grundy(n: int) -> int:
    return (n & -n).bit_length()


input()
heaps = [int(word) for word in input().split()]
total = 0
for n in heaps:
    total ^= grundy(n)
moves = [
    (2**k, n)
    for n in heaps
    for k in range(grundy(n))
    if grundy(n - 2**k) == total ^ grundy(n)
]
print("Bom\n{} {}".format(*max(moves)) if moves else "Cuoi")
