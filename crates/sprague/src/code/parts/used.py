used_cells: int32 = []

def clear_used_cells():
    for i in range(0, len(used_cells)):
        cell = used_cells[i]
        table[cell] = UNKNOWN
    used_cells.clear()
