ENDLESS = -1
# The generalised Grundy value of each state.
labels = []

def new_state():
    labels.append(UNKNOWN)
    return len(labels) - 1

def start_graph():
    arcs.clear()
    first_arc.clear()
    labels.clear()
    first_arc.append(0)
    first_arc.append(0)
    labels.append(0)

def has_option(u, value):
    for arc in range(first_arc[u], first_arc[u + 1]):
        if labels[arcs[arc]] == value:
            return True
    return False

# Gives `value` to each state from `first` on that has no option of that value, and whose options
# without a finite value all have one. A state that is left without such an option is endless.
def label_with(value, first):
    reaches = []
    for u in range(first, len(labels)):
        reaches.append(int(has_option(u, value)))
    waiting = []
    ready = []
    for u in range(first, len(labels)):
        count = 0
        for arc in range(first_arc[u], first_arc[u + 1]):
            v = arcs[arc]
            if labels[v] < 0 and not (reaches[v - first] == 1 if v >= first else has_option(v, value)):
                count += 1
        waiting.append(count)
        if count == 0:
            ready.append(u)
    while len(ready) > 0:
        u = ready[len(ready) - 1]
        ready.pop()
        if labels[u] != UNKNOWN or reaches[u - first] == 1:
            continue
        labels[u] = value
        for at in range(first_source[u - first], first_source[u - first + 1]):
            before = sources[at]
            if reaches[before - first] == 0 and labels[before] < 0:
                reaches[before - first] = 1
                for other in range(first_source[before - first], first_source[before - first + 1]):
                    earlier = sources[other]
                    waiting[earlier - first] -= 1
                    if waiting[earlier - first] == 0:
                        ready.append(earlier)
    left = 0
    for u in range(first, len(labels)):
        if labels[u] == UNKNOWN and reaches[u - first] == 0:
            labels[u] = ENDLESS
        left += int(labels[u] == UNKNOWN)
    return left

def settle(first):
    list_sources(first)
    value = 0
    while label_with(value, first) > 0:
        value += 1
