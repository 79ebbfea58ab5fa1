# The graph of the states that were met. The options of state u are the `arcs` from first_arc[u] up
# to first_arc[u + 1]. State 0 is the end of the game.
arcs = []
first_arc = []

# For the states from `first` on, the states among them that can move there.
def sources_from(first):
    sources = empty_rows(len(first_arc) - 1 - first)
    for u in range(first, len(first_arc) - 1):
        for arc in range(first_arc[u], first_arc[u + 1]):
            place = arcs[arc] - first
            if place >= 0:
                sources[place].append(u)
    return sources
