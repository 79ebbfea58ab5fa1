# Moves only strike items out. The key of a tuple has a bit for each place of the root that is left.
root = []

# It is -1 for a tuple that is no part of the root.
def key_of(items: list):
    key, at = 0, 0
    for item in items:
        while at < len(root) and root[at] != item:
            at += 1
        if at == len(root):
            return -1
        key |= 1 << at
        at += 1
    return key

def items_of(key):
    items = [0] * popcount(key)
    for i in range(0, len(items)):
        items[i] = root[trailing_zeros(key)]
        key &= key - 1
    return items
