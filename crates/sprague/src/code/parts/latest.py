# A tree whose leaves hold the latest heap of each value, and whose other nodes the least leaf below.
latest: int32 = []

def note_latest(value, heap):
    if len(latest) == 0:
        resize(latest, 2, -1)
    leaves = len(latest) // 2
    while value + 1 >= leaves:
        resize(latest, 4 * leaves, -1)
        for i in range(0, leaves):
            latest[2 * leaves + i] = latest[leaves + i]
        leaves *= 2
        for i in range(leaves - 1, 0, -1):
            latest[i] = min(latest[2 * i], latest[2 * i + 1])
    node = leaves + value
    latest[node] = heap
    while node > 1:
        node //= 2
        latest[node] = min(latest[2 * node], latest[2 * node + 1])

# The least value that no heap from `first` on has.
def mex_from(first):
    leaves, node = len(latest) // 2, 1
    while node < leaves:
        node = 2 * node + int(latest[2 * node] >= first)
    return node - leaves
