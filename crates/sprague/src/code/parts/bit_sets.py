# A set is a list of words of 60 bits.
FULL = 1152921504606846975

# Gives each value in turn, up to `last_value`, to every heap that is left and has no move to a heap
# of that value. One such heap bars all that can move to it, a word at a time. The set of the amounts
# has an empty word before its first.
def sieve_values(amounts: list, last_value):
    words = len(amounts) - 1
    places = []
    for i in range(0, words):
        if amounts[i] != 0 or amounts[i + 1] != 0:
            places.append(i)
    table.clear()
    resize(table, 60 * words, 1)
    taken = [0] * words
    value, left = 0, 60 * words
    while left > 0 and value <= last_value:
        barred = list(taken)
        for word in range(0, words):
            while barred[word] != FULL:
                bit = trailing_zeros(barred[word] + 1)
                barred[word] |= 1 << bit
                taken[word] |= 1 << bit
                table[60 * word + bit] = value
                left -= 1
                for place in places:
                    if word + place >= words:
                        break
                    moved = (amounts[place + 1] & (FULL >> bit)) << bit
                    barred[word + place] |= moved | (amounts[place] >> (60 - bit))
        value += 1
