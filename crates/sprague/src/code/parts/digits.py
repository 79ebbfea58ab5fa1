# The key of a tuple has its items as digits, the first lowest, below a digit 1.
def key_of(items: list):
    key = 1
    for i in range(len(items) - 1, -1, -1):
        key = key * BASE + items[i]
    return key

def items_of(key):
    count = 0
    while WEIGHTS[count + 1] <= key:
        count += 1
    items = [0] * count
    for i in range(0, count):
        items[i] = key % BASE
        key //= BASE
    return items
