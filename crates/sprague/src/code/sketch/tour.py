LIMIT = 1 << 62
K = 3
LEAST = -9223372036854775808
SMALL = [0, 1, -2, 127]
MIDDLE = [2000000000, 7]
WALKED = [5, 3000000000]
UNUSED = [1]
squares = []

def unused():
    return UNUSED[0]

def square(n):
    while len(squares) <= n:
        squares.append(len(squares) * len(squares))
    return squares[n]

def show(items: list):
    for item in items:
        write_int(item)
        write(" ")
    write("\n")

def is_even(n):
    return True if n == 0 else not is_even(n - 1)

def extend(items: list, item, ignored):
    items.append(item)

def middle(items: list):
    items = sorted(items)
    return items[len(items) // 2]

def same(items: list):
    return items

def first_above(n):
    for i in range(64):
        if 1 << i > n or i == 62:
            break
    return i

def names(n, N, type):
    begin, End, self, int_, k = n, N, type, 4, 5
    result = begin - End
    for result in range(result, result + 2):
        self += result
    return self * int_ + k + K

def numbers(a, b):
    show([min(a, b), max(a, 1), min(2, b), abs(-a), gcd(a, b), isqrt(a), popcount(a), bit_length(a)])
    show([a // b, a % b, a & b, a | b, a ^ b, a >> 3, -a >> 3, trailing_zeros(b), int(is_prime(a))])
    show([floor_div(-a, b), floor_mod(-a, b), floor_div(a, -b), floor_mod(a, -b), wrapping_add(a, b)])
    show([compare_products(a, b, b, a), compare_products(a, a, b, b), compare_products(a, b - 1, a, b)])
    show(prime_factors(b))
    found = divisors(b)
    show([len(found), found[len(found) // 2], found[-1]])

def constructs(n):
    # Tables are narrow, and arithmetic on them is not.
    show([SMALL[3] * MIDDLE[0], MIDDLE[0] + MIDDLE[0], SMALL[2] << 40, K << n, len(SMALL), LIMIT, LEAST])
    show([int(n in WALKED), int(n not in [1, 2, 3, 4]), int(n in [4, 5]), int(n < 0) - int(n > 0)])
    a, b = 0, 1
    for _ in range(90):
        a, b = b, a + b
    items = [0] * 3
    items[0], items[2] = a, -n
    items[len(items) - 2] -= 7
    copy = same(items)
    extend(copy, square(n), len(copy))
    copy.sort()
    show(items)
    show(copy)
    steps = []
    for i in range(10, -1, -3):
        if i == 7:
            continue
        steps.append(i)
    for i in range(n, 0, -2):
        steps.append(i)
        n += 1
    for i in range(1, K + 1):
        i *= 2
        steps.append(i)
    for step in range(K, 0, -1):
        steps.append(step << 33)
    for item in WALKED:
        steps.append(item)
    show(steps)

    dead = 1
    if K > 5:
        return
    elif n % 2 == 1:
        kind = 1
    elif n > 7 and (SMALL[n] if n < 4 else 9) == 9:
        kind = 2
    else:
        kind = 3
    while (kind if kind > 4 else 0) < 20:
        kind <<= 1
    squares[0] = square(300)
    squares.append(square(301))
    show([kind, squares[0], squares[302], middle(steps), first_above(1 << 40), names(7, 2, 1)])
    write("even\n" if is_even(2000) else "odd\n")

def main():
    constructs(read_int())
    for _ in range(read_int()):
        numbers(read_int(), read_int())
    write_int(read_int())
    write(" ")
    write_int(SMALL[3])
    write("\n")
