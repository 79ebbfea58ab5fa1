# The graph of the states that were met. The options of state u are the `arcs` from first_arc[u] up
# to first_arc[u + 1]. State 0 is the end of the game.
arcs: int32 = []
first_arc = []

# The same backwards, among the states from `first` on, which count from there.
sources: int32 = []
first_source = []

def list_sources(first):
    count = len(first_arc) - 1 - first
    first_source.clear()
    resize(first_source, count + 2, 0)
    for arc in range(first_arc[first], len(arcs)):
        if arcs[arc] >= first:
            first_source[arcs[arc] - first + 2] += 1
    for place in range(2, count + 2):
        first_source[place] += first_source[place - 1]
    sources.clear()
    resize(sources, first_source[count + 1], 0)
    for u in range(first, first + count):
        for arc in range(first_arc[u], first_arc[u + 1]):
            place = arcs[arc] - first + 1
            if place > 0:
                sources[first_source[place]] = u
                first_source[place] += 1
