# For each value, the last state that had an option of that value.
seen = [-1] * 2

# The least value that no option of the state has.
def mex_of_seen(state):
    value = 0
    while seen[value] == state:
        value += 1
    while len(seen) < 2 * value + 2:
        seen.append(-1)
    return value
