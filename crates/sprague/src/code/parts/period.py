# An earlier number of rows of the table, and the period once the rows before it have come back.
cycle = [0] * 2

# A row has `width` states, and depends only on the `window` rows before it and on its own number
# modulo `modulus`. This is Brent's search for a cycle.
def look_for_period(width, window, modulus):
    if len(table) % width != 0:
        return
    done, earlier = len(table) // width, cycle[0]
    if earlier >= window and (done - earlier) % modulus == 0:
        same = 0
        while same < window * width and table[done * width - 1 - same] == table[earlier * width - 1 - same]:
            same += 1
        if same == window * width:
            cycle[1] = done - earlier
            return
    if done >= 2 * earlier:
        cycle[0] = done
    if len(table) > 100000000:
        give_up("the values do not repeat soon enough")
