# How far back the last `width` values last stood together, or 0. This is Knuth, Morris and
# Pratt's search, run backwards.
def distance_to_repeat(values: list, width):
    last = len(values) - 1
    border = [0] * len(values)
    for i in range(1, len(values)):
        matched = border[i - 1]
        while matched > 0 and values[last - i] != values[last - matched]:
            matched = border[matched - 1]
        if values[last - i] == values[last - matched]:
            matched += 1
        if matched >= width:
            return i + 1 - matched
        border[i] = matched
    return 0

table = []
seen = []
# The period once it is known, and the length of the table at which to look for it next.
cycle = []

def start_table(amounts: list):
    table.clear()
    seen.clear()
    for i in range(0, len(amounts) + 1):
        seen.append(-1)
    cycle.clear()
    cycle.append(0)
    cycle.append(2 * largest_of(amounts) + 2)

# The table grows as far as it is needed, or until the values repeat. A value depends on a window
# of earlier ones, so once a window comes back everything after it does.
def grundy(heap, amounts: list):
    while cycle[0] == 0 and len(table) <= heap:
        n = len(table)
        for amount in amounts:
            if amount <= n:
                seen[table[n - amount]] = n
        value = 0
        while seen[value] == n:
            value += 1
        table.append(value)
        if n == cycle[1]:
            cycle[0] = distance_to_repeat(table, max(1, largest_of(amounts)))
            cycle[1] = 2 * n
    size, period = len(table), cycle[0]
    return table[heap] if heap < size else table[size - period + (heap - size) % period]
