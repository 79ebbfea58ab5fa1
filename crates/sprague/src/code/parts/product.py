# The states of each heap are numbered after their options. Those of state u lie as far before it as
# the `arcs` from first_arc[u] up to first_arc[u + 1] say.
arcs: int32 = []
first_arc: int32 = []
# The length of play for each choice of a state for every heap.
lengths: int32 = []

def numbered(options: list):
    number = len(first_arc) - 1
    for option in options:
        arcs.append(number - option)
    first_arc.append(len(arcs))
    return number

# Heap k has the states from firsts[k] up to firsts[k + 1], and starts at the last of them. The winner
# hurries and the loser stalls. An option is lost if its length has this parity.
def length_of_sum(firsts: list, parity):
    heaps = len(firsts) - 1
    states = between(firsts, 0, heaps)
    strides = [1]
    for k in range(0, heaps):
        strides.append(strides[k] * (firsts[k + 1] - firsts[k]))
    lengths.clear()
    resize(lengths, strides[heaps], 0)
    for here in range(0, strides[heaps]):
        fastest, slowest = here, -1
        for k in range(0, heaps):
            for arc in range(first_arc[states[k]], first_arc[states[k] + 1]):
                length = lengths[here - arcs[arc] * strides[k]]
                slowest = max(slowest, length)
                fastest = min(fastest, length if length & 1 == parity else here)
        lengths[here] = 1 + (fastest if fastest < here else slowest)
        for k in range(0, heaps):
            states[k] += 1
            if states[k] < firsts[k + 1]:
                break
            states[k] = firsts[k]
    return lengths[len(lengths) - 1]
