# How far back the last `width` values last stood together, or 0. This is Knuth, Morris and
# Pratt's search, run backwards.
def distance_to_repeat(table: list, width):
    last = len(table) - 1
    border = [0] * len(table)
    for i in range(1, len(table)):
        matched = border[i - 1]
        while matched > 0 and table[last - i] != table[last - matched]:
            matched = border[matched - 1]
        if table[last - i] == table[last - matched]:
            matched += 1
        if matched >= width:
            return i + 1 - matched
        border[i] = matched
    return 0

# The values up to the heap `last`, or until they repeat, and then the period. A value depends on
# a window of earlier ones, so once a window comes back everything after it does.
def make_table(last, amounts: list):
    width = max(1, largest_of(amounts))
    table = []
    seen = [-1] * (len(amounts) + 1)
    period = 0
    next_look = 2 * width
    while period == 0 and len(table) <= last:
        n = len(table)
        for amount in amounts:
            if amount <= n:
                seen[table[n - amount]] = n
        value = 0
        while seen[value] == n:
            value += 1
        table.append(value)
        if n == next_look:
            period = distance_to_repeat(table, width)
            next_look *= 2
    table.append(period)
    return table

def grundy(n, table: list):
    size = len(table) - 1
    period = table[size]
    return table[n] if n < size else table[size - period + (n - size) % period]
