LOST = 0
WON = 1
DRAWN = 2
outcomes = []
# The moves that are left when the winner hurries and the loser stalls.
lengths = []

def new_state():
    outcomes.append(DRAWN)
    lengths.append(0)
    return len(outcomes) - 1

def start_graph():
    arcs.clear()
    first_arc.clear()
    outcomes.clear()
    lengths.clear()
    first_arc.append(0)
    first_arc.append(0)
    outcomes.append(LOST)
    lengths.append(0)

# Tells state u of its option v. A state is won once an option is lost, and lost once all are won.
def learn(u, v, first, unsettled: list, queue: list):
    place = u - first
    unsettled[place] -= 1
    if outcomes[u] == DRAWN and (outcomes[v] == LOST or unsettled[place] == 0):
        outcome, length = 1 - outcomes[v], lengths[v] + 1
        outcomes[u] = outcome
        lengths[u] = length
        queue.append(u)

# Works back through the states from `first` on, in the order of their lengths. What is never
# settled is a draw.
def settle(first):
    list_sources(first)
    unsettled = []
    queue = []
    # The moves to states that were settled before, each as a length and two states.
    earlier = no_rows()
    for u in range(first, len(outcomes)):
        unsettled.append(first_arc[u + 1] - first_arc[u])
        if first_arc[u + 1] == first_arc[u]:
            outcomes[u] = LOST
            queue.append(u)
        for arc in range(first_arc[u], first_arc[u + 1]):
            v = arcs[arc]
            if v < first and outcomes[v] != DRAWN:
                earlier.append([lengths[v], u, v])
    earlier.sort()
    head, done = 0, 0
    while head < len(queue) or done < len(earlier):
        if done < len(earlier) and (head == len(queue) or earlier[done][0] <= lengths[queue[head]]):
            learn(earlier[done][1], earlier[done][2], first, unsettled, queue)
            done += 1
        else:
            v = queue[head]
            head += 1
            for at in range(first_source[v - first], first_source[v - first + 1]):
                learn(sources[at], v, first, unsettled, queue)
