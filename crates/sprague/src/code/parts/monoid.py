by_generator = []
earlier_factor = []
last_generator = []


# Fills in each element times each generator. An element is an earlier one times its last
# generator, and PRODUCTS leaves out what follows from that.
def make_monoid():
    earlier_factor.append(0)
    last_generator.append(0)
    at = 0
    for x in range(0, len(IS_LOST)):
        for g in range(0, GENERATORS):
            if g < last_generator[x]:
                y = by_generator[earlier_factor[x] * GENERATORS + g]
                y = by_generator[y * GENERATORS + last_generator[x]]
            else:
                y = PRODUCTS[at]
                at += 1
            by_generator.append(y)
            if y == len(earlier_factor):
                earlier_factor.append(x)
                last_generator.append(g)


def multiply(x, y):
    while y != 0:
        x = by_generator[x * GENERATORS + last_generator[y]]
        y = earlier_factor[y]
    return x
