# Moves only cut a tuple. Its key is the place in the root at which it starts.
root = []

# It is -1 for a tuple that is no part of the root.
def key_of(items: list):
    for start in range(0, len(root) - len(items) + 1):
        same = 0
        while same < len(items) and root[start + same] == items[same]:
            same += 1
        if same == len(items):
            return start
    return -1

def items_of(start, count):
    return between(root, start, start + count)
