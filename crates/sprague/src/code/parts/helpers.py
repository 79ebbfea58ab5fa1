LARGEST = 9223372036854775807


def joined(first: list, second: list):
    both = list(first)
    for x in second:
        both.append(x)
    return both


def repeated(items: list, times):
    copies = []
    for i in range(0, times):
        for x in items:
            copies.append(x)
    return copies


def between(items: list, start, stop):
    piece = []
    for i in range(start, stop):
        piece.append(items[i])
    return piece


# An index that may count from the end, kept within low..high.
def clamped(index, length, low, high):
    return max(low, min(high, index + length if index < 0 else index))


def sliced(items: list, start, stop, step):
    low = 0 if step > 0 else -1
    high = len(items) + low
    at = clamped(start, len(items), low, high)
    end = clamped(stop, len(items), low, high)
    piece = []
    while (step > 0 and at < end) or (step < 0 and at > end):
        piece.append(items[at])
        at += min(step, len(items))
    return piece


def replaced(items: list, index, value):
    changed = list(items)
    changed[index + len(items) if index < 0 else index] = value
    return changed


def contains(items: list, wanted):
    for x in items:
        if x == wanted:
            return True
    return False


# The lexicographic order.
def comes_before(first: list, second: list):
    for i in range(0, min(len(first), len(second))):
        if first[i] != second[i]:
            return first[i] < second[i]
    return len(first) < len(second)


def order_of(first: list, second: list):
    return int(comes_before(second, first)) - int(comes_before(first, second))


def sum_of(items: list):
    total = 0
    for x in items:
        total += x
    return total


def raised(base, exponent):
    if abs(base) < 2 and exponent > 0:
        return base if exponent % 2 == 1 else base * base
    result = 1
    for i in range(0, exponent):
        result *= base
    return result


def shifted_left(number, bits):
    return number if bits == 0 else number * (1 << min(bits - 1, 62)) * 2


def shifted_right(number, bits):
    return number >> min(bits, 63) if number >= 0 else -1 - ((-1 - number) >> min(bits, 63))


def divisors_of(n):
    found = []
    if n > 0:
        found = divisors(n)
    return found


def distinct_factors(n):
    found = []
    for prime in prime_factors(max(n, 1)):
        if len(found) == 0 or found[len(found) - 1] != prime:
            found.append(prime)
    return found


known_primes = []
def primes_up_to(last):
    if len(known_primes) == 0:
        known_primes.append(2)
    while known_primes[len(known_primes) - 1] <= last:
        candidate = known_primes[len(known_primes) - 1] + 1
        while not is_prime(candidate):
            candidate += 1
        known_primes.append(candidate)
    found = []
    while known_primes[len(found)] <= last:
        prime = known_primes[len(found)]
        found.append(prime)
    return found


least_factors: int32 = []
sieved_primes: int32 = []
# Finds the least prime factor of the numbers up to `last`, and of some more.
def sieve_factors(last):
    size = last + last // 2 + 2
    resize(least_factors, size, 0)
    known = 0
    for n in range(2, size):
        if least_factors[n] == 0 or least_factors[n] == n:
            least_factors[n] = n
            known += 1
            if known > len(sieved_primes):
                sieved_primes.append(n)
        for i in range(0, known):
            prime = sieved_primes[i]
            if prime > least_factors[n] or prime * n >= size:
                break
            least_factors[prime * n] = prime


def least_factor(n):
    if n >= len(least_factors):
        sieve_factors(n)
    return least_factors[n]


def is_sieved_prime(n):
    return n > 1 and least_factor(n) == n


# How many of `sieved_primes` are at most `last`.
def sieve_primes(last):
    if last >= len(least_factors):
        sieve_factors(last)
    low, high = 0, len(sieved_primes)
    while low < high:
        middle = (low + high) // 2
        if sieved_primes[middle] <= last:
            low = middle + 1
        else:
            high = middle
    return low


def sieved_factors(n):
    found = []
    while n > 1:
        prime = least_factor(n)
        found.append(prime)
        while n % prime == 0:
            n //= prime
    return found


def sieved_exponents(n):
    found = []
    while n > 1:
        prime, exponent = least_factor(n), 0
        while n % prime == 0:
            n //= prime
            exponent += 1
        found.append(exponent)
    return found


def sieved_divisors(n):
    found = []
    if n > 0:
        found.append(1)
    while n > 1:
        prime, count = least_factor(n), len(found)
        while n % prime == 0:
            n //= prime
            for i in range(len(found) - count, len(found)):
                found.append(found[i] * prime)
    found.sort()
    return found


def squares_up_to(last):
    found = []
    for root in range(1, isqrt(max(last, 0)) + 1):
        found.append(root * root)
    return found


def fibonacci_up_to(last):
    found = []
    a, b = 1, 1
    while b <= last:
        found.append(b)
        if a > last - b:
            break
        a, b = b, a + b
    return found


def powers_up_to(base, last):
    found = []
    power = 1
    while power <= last:
        found.append(power)
        if base < 2 or power > last // base:
            break
        power *= base
    return found


def digits_of(n, base):
    found = [n % base]
    rest = n // base
    while rest > 0:
        found.append(rest % base)
        rest //= base
    return found


# A list of lists is stored flat, each after its length.
def packed(items: list):
    return joined([len(items)], items)


def list_starts(lists: list):
    found = []
    at = 0
    while at < len(lists):
        found.append(at)
        at += lists[at] + 1
    return found


def list_at(lists: list, at):
    return between(lists, at + 1, at + 1 + lists[at])


def xor_of(items: list):
    total = 0
    for x in items:
        total ^= x
    return total


def count_of(items: list, wanted):
    found = 0
    for x in items:
        if x == wanted:
            found += 1
    return found


def distinct_of(items: list):
    found = []
    for x in sorted(items):
        if len(found) == 0 or found[len(found) - 1] != x:
            found.append(x)
    return found


def runs_of(items: list):
    pairs = no_rows()
    start = 0
    for i in range(1, len(items) + 1):
        if i == len(items) or items[i] != items[start]:
            pairs.append([items[start], i - start])
            start = i
    return pairs


def popcount_of(x):
    return 1 if x < -LARGEST else popcount(abs(x))


def bit_length_of(x):
    return 64 if x < -LARGEST else bit_length(abs(x))


def trailing_zeros_of(x):
    return 63 if x < -LARGEST else trailing_zeros(abs(x))


def totient_of(n):
    coprime = n
    for prime in distinct_factors(n):
        coprime -= coprime // prime
    return coprime


def exponents_of(n):
    found = []
    last = 0
    for prime in prime_factors(max(n, 1)):
        if prime != last:
            found.append(0)
        found[len(found) - 1] += 1
        last = prime
    return found


def zeckendorf_of(n):
    terms = []
    rest = n
    while rest > 0:
        before, term = 1, 1
        while before <= rest - term:
            before, term = term, before + term
        terms.append(term)
        rest -= term
    return terms


# The greatest x with x <= n / phi, which means x * x <= n * (n - x).
def over_phi(n):
    low, high = 0, n
    while low < high:
        x = high - (high - low) // 2
        if compare_products(x, x, n, n - x) <= 0:
            low = x
        else:
            high = x - 1
    return low


def triangular_root(n):
    k = 2 * isqrt(n // 2) + 2
    while compare_products(k, k + 1, 2, n) > 0:
        k -= 1
    return k


def gaps_of(items: list):
    gaps = []
    for i in range(0, len(items)):
        gaps.append(abs(items[i] - (items[i - 1] if i > 0 else 0)))
    return gaps


prime_counts = []
# How many primes are at most n.
def prime_count(n):
    if n <= 10000000:
        if len(prime_counts) <= n:
            size = min(4 * n + 4, 10000001)
            crossed = [0] * size
            total = 0
            for p in range(0, size):
                if p >= 2 and crossed[p] == 0:
                    total += 1
                    multiple = p * p
                    while multiple < size:
                        crossed[multiple] = 1
                        multiple += p
                if p == len(prime_counts):
                    prime_counts.append(total)
        return prime_counts[n]
    root = isqrt(n)
    small = [0] * (root + 1)
    large = [0] * (root + 1)
    for i in range(1, root + 1):
        small[i] = i - 1
        large[i] = n // i - 1
    for p in range(2, root + 1):
        before = small[p - 1]
        if small[p] > before:
            for i in range(1, min(root, n // (p * p)) + 1):
                left = large[i * p] if i * p <= root else small[n // (i * p)]
                large[i] = large[i] - left + before
            for i in range(root, p * p - 1, -1):
                small[i] = small[i] - small[i // p] + before
    return large[1]


def capped_add(a, b):
    return a + min(b, LARGEST - a)


def capped_times(a, b):
    return a * b if compare_products(a, b, LARGEST, 1) <= 0 else LARGEST


def lcm_of(a, b):
    return 0 if a == 0 or b == 0 else capped_times(abs(a) // gcd(abs(a), abs(b)), abs(b))


def capped_sum(items: list):
    total = 0
    for x in items:
        total = capped_add(total, x)
    return total


# n mod (a + b), where that sum may not fit in 64 bits.
def mod_sum(n, a, b):
    return n if n - a < b else n % (a + b)


def nim_product_of(a, b):
    if a <= 1 or b <= 1:
        return a * b
    half = 1
    while half < 32 and (a | b) >> (2 * half) > 0:
        half *= 2
    mask = (1 << half) - 1
    low = nim_product_of(a & mask, b & mask)
    high = nim_product_of(nim_product_of(a >> half, b >> half), 1 << (half - 1))
    mixed = nim_product_of((a >> half) ^ (a & mask), (b >> half) ^ (b & mask))
    return ((mixed ^ low) << half) ^ low ^ high


def iroot_of(n, degree):
    root = 0
    for bit in range(62 // degree, -1, -1):
        rest = n
        for _ in range(0, min(degree, 64)):
            rest //= root + (1 << bit)
        if rest > 0:
            root += 1 << bit
    return root


# Each vertex points to a lesser one of its component, and the least to itself.
def components_of(last, edges: rows):
    lesser = []
    for vertex in range(0, last + 1):
        lesser.append(vertex)
    for i in range(0, len(edges)):
        a, b = edges[i][0], edges[i][1]
        while lesser[a] != a or lesser[b] != b:
            lesser[a] = lesser[lesser[a]]
            lesser[b] = lesser[lesser[b]]
            a, b = lesser[a], lesser[b]
        lesser[max(a, b)] = min(a, b)
    for vertex in range(0, last + 1):
        lesser[vertex] = lesser[lesser[vertex]]
    return lesser


def partitions_of(n):
    found = no_rows()
    parts = repeated([1], n)
    length = n
    while True:
        found.append(between(parts, 0, length))
        if length < 2:
            break
        length -= 2
        part, rest = parts[length] + 1, parts[length] + parts[length + 1]
        while rest >= 2 * part:
            parts[length] = part
            length += 1
            rest -= part
        parts[length] = rest
        length += 1
    return found


def product_of(lists: rows):
    tuples = no_rows()
    tuples.append([])
    for i in range(0, len(lists)):
        longer = no_rows()
        for j in range(0, len(tuples)):
            for x in lists[i]:
                longer.append(joined(tuples[j], [x]))
        tuples = longer
    return tuples


def place_in(index, length):
    return index + length if index < 0 else index


def joined_rows(first: rows, second: rows):
    both = list(first)
    for i in range(0, len(second)):
        both.append(second[i])
    return both


def repeated_rows(items: rows, times):
    copies = no_rows()
    for i in range(0, len(items) * max(times, 0)):
        copies.append(items[i % len(items)])
    return copies


def sliced_rows(items: rows, start, stop, step):
    places = []
    for i in range(0, len(items)):
        places.append(i)
    piece = no_rows()
    for i in sliced(places, start, stop, step):
        piece.append(items[i])
    return piece


def replaced_rows(items: rows, index, row: list):
    changed = list(items)
    place = place_in(index, len(items))
    changed[place] = row
    return changed


def sorted_rows(items: rows):
    rising = list(items)
    rising.sort()
    return rising


def distinct_of_rows(items: rows):
    rising = sorted_rows(items)
    found = no_rows()
    for i in range(0, len(rising)):
        if i == 0 or comes_before(rising[i - 1], rising[i]):
            found.append(rising[i])
    return found


def count_of_row(items: rows, wanted: list):
    found = 0
    for i in range(0, len(items)):
        found += int(order_of(items[i], wanted) == 0)
    return found


def unpacked(lists: list):
    items = no_rows()
    for at in list_starts(lists):
        items.append(list_at(lists, at))
    return items


def flattened(items: rows):
    numbers = []
    for i in range(0, len(items)):
        for x in items[i]:
            numbers.append(x)
    return numbers


def empty_rows(count):
    items = no_rows()
    for i in range(0, count):
        items.append([])
    return items


def bucket_of(key: list, buckets):
    mixed = 0
    for x in key:
        mixed = (mixed * 1000003 + floor_mod(x, 1000000007)) % 1000000007
    return mixed % buckets


def is_at(items: list, places: list, wanted):
    for i in places:
        if items[i] == wanted:
            return True
    return False


def is_row_at(items: rows, places: list, wanted: list):
    for i in places:
        if order_of(items[i], wanted) == 0:
            return True
    return False


# The least number from 0 on that is not among the values.
def mex(values: list):
    is_there = [0] * (len(values) + 1)
    for value in values:
        if 0 <= value and value < len(values):
            is_there[value] = 1
    least = 0
    while is_there[least] == 1:
        least += 1
    return least


# The same for the values below 62 as the bits of `small`, and the others less 62 in `large`.
def mex_of_bits(small, large: list):
    least = trailing_zeros(small + 1)
    return least if least < 62 else 62 + mex(large)


# A heap that is one move from the goal has the value -1, and so has any sum with it.
def added(total, value):
    return -1 if total < 0 or value < 0 else total ^ value


# The winner hurries and the loser stalls. An option is lost if its length has that parity.
def best_length(lengths: list, parity):
    fastest, slowest = -1, -1
    for length in lengths:
        slowest = max(slowest, length)
        if length % 2 == parity and (fastest < 0 or length < fastest):
            fastest = length
    return 1 + (fastest if fastest >= 0 else slowest)


# An option lists the heaps that it leaves: for each, its copies, its number of fields, its fields.
def heap_starts(option: list):
    found = []
    at = 0
    while at < len(option):
        found.append(at)
        at += option[at + 1] + 2
    return found


def with_heap(option: list, times, fields: list):
    if times < 1:
        return list(option)
    return joined(joined(option, [times]), packed(fields))


def is_legal(option: list):
    for x in option:
        if x < 0:
            return False
    return True


# `given` counts the fields that are no memory. If it is not positive, it counts from the end.
def stones_in(option: list, given):
    total = 0
    for at in heap_starts(option):
        count = given if given > 0 else option[at + 1] + given
        total += option[at] * sum_of(between(option, at + 2, at + 2 + count))
    return total


# Each rank ends in the place of its move. Equal moves count once.
def places_by_rank(ranks: rows):
    rising = sorted_rows(ranks)
    places = []
    last = []
    for i in range(0, len(rising)):
        rank = between(rising[i], 0, len(rising[i]) - 1)
        if i == 0 or comes_before(last, rank):
            places.append(rising[i][len(rank)])
        last = rank
    return places


# The fields of all the heaps that an option leaves, the least heap first.
def written_out(option: list, drops_zero):
    places = heap_starts(option)
    fields = []
    for i in range(0, len(places)):
        for j in range(i + 1, len(places)):
            if comes_before(list_at(option, places[j] + 1), list_at(option, places[i] + 1)):
                earlier = places[i]
                places[i] = places[j]
                places[j] = earlier
        if drops_zero == 0 or option[places[i] + 2] != 0:
            fields = joined(fields, repeated(list_at(option, places[i] + 1), option[places[i]]))
    return fields


# The same option with -1 after each heap, so that its fields compare heap by heap.
def with_ends(option: list):
    marked = []
    for at in heap_starts(option):
        marked = with_heap(marked, option[at], joined(list_at(option, at + 1), [-1]))
    return marked


# The sum of `first` less that of `second`, as two digits in base 2^32, since it may not fit in one.
def wide_difference(first: list, second: list):
    high, low = 0, 0
    for x in first:
        high, low = high + (x >> 32), low + (x & 4294967295)
    for x in second:
        high, low = high - (x >> 32), low - (x & 4294967295)
    return [high + floor_div(low, 4294967296), floor_mod(low, 4294967296)]


def write_all(numbers: list):
    for i in range(0, len(numbers)):
        if i > 0:
            write(" ")
        write_int(numbers[i])


def as_count(number):
    if number < 0 or number > 1000000000:
        give_up("the input has a count that is negative or too large")
    return number


def as_size(number):
    if number < 0:
        give_up("the input has a negative number")
    return number


def read_sizes(count):
    numbers = []
    for i in range(0, count):
        number = read_int()
        if number < 0:
            give_up("the input has a negative number")
        numbers.append(number)
    return numbers


def read_ints(count):
    numbers = []
    for i in range(0, count):
        numbers.append(read_int())
    return numbers


def read_rows(count, width):
    items = no_rows()
    for i in range(0, count):
        items.append(read_ints(width))
    return items


def largest_of(numbers: list):
    largest = 0
    for x in numbers:
        largest = max(largest, x)
    return largest


def match_all(at, numbers: list):
    for i in range(0, len(numbers)):
        if at >= 0:
            at = match_number(match_gap(at) if i > 0 else at, numbers[i])
    return at


def after_gaps(places: list):
    ends = []
    for at in places:
        ends.append(match_gap(at))
    return ends


def sizes_at(place, count):
    sizes = []
    for i in range(0, count):
        sizes.append(abs(number_at(place + i)))
    return sizes


# Of the turns 0..last, those at which a number that starts as first, second, ... may be a wanted one.
def turns_to(first, second, wanted: list, last):
    turns = []
    if first == second:
        for turn in range(0, last + 1):
            turns.append(turn)
        return turns
    for number in wanted:
        steps = steps_to(first, second, number)
        if number >= 0 and steps >= 0 and steps <= last:
            turns.append(steps)
    return turns


def are_distinct(numbers: list):
    rising = sorted(numbers)
    for i in range(1, len(rising)):
        if rising[i - 1] == rising[i]:
            return False
    return True

# The place values of an automaton's numeration, rising, until they pass `largest` and then `more`.
# Those that do not fit in 64 bits stand as 0.
def place_values(automaton: list, largest, more):
    places = []
    a, b, c = 1, int(automaton[1] == 1), 0
    while 0 < a and a <= largest:
        places.append(a)
        rest = automaton[2] * b + automaton[3] * c
        a, b, c = a * automaton[1] + rest if a <= (LARGEST - rest) // automaton[1] else 0, a, b
    for turn in range(0, more):
        places.append(0)
    return places

# For each place, the digits of all the numbers there as one symbol.
def symbols_of(automaton: list, numbers: list, places: list):
    symbols = [0] * len(places)
    weight = 1
    for number in numbers:
        rest = number
        for done in range(0, len(places)):
            i = len(places) - 1 - done
            if 0 < places[i] and places[i] <= rest:
                symbols[i] += rest // places[i] * weight
                rest %= places[i]
        weight *= automaton[1] + automaton[2]
    return symbols

# The list has the count of tracks and the recurrence of the place values. Each state follows:
# whether it accepts, its count of transitions, and the symbol and the next state of each.
def accepts(automaton: list, numbers: list):
    symbols = symbols_of(automaton, numbers, place_values(automaton, largest_of(numbers), 0))
    state = 4
    for done in range(0, len(symbols)):
        i = len(symbols) - 1 - done
        at, end = state + 2, state + 2 + 2 * automaton[state + 1]
        while at < end and automaton[at] != symbols[i]:
            at += 2
        if at == end:
            return 0
        state = automaton[at + 1]
    return automaton[state]

# Compares two ways by `sign` times the sum of their first `stones` numbers, then number by number.
def is_better_way(a: list, b: list, stones, sign):
    high, low = 0, 0
    for i in range(2, 2 + stones):
        high += a[i] // 16 - b[i] // 16
        low += a[i] % 16 - b[i] % 16
    gap = high if abs(high) > 64 else 16 * high + low
    return sign * gap < 0 if gap != 0 else comes_before(between(a, 2, len(a)), between(b, 2, len(b)))

# The best numbers that complete `known` to what the automaton accepts, or nothing. A way is a
# state, then 1 if a number is too large, then the numbers. Only the best way to each state is kept.
def best_way(automaton: list, known: list, stones, sign):
    places = place_values(automaton, LARGEST, 4)
    symbols = symbols_of(automaton, known, places)
    radix, stride, width = automaton[1] + automaton[2], 1, 2 + automaton[0] - len(known)
    for number in known:
        stride *= radix
    ways = [0] * width
    ways[0] = 4
    for done in range(0, len(places)):
        i = len(places) - 1 - done
        longer = []
        for w in range(0, len(ways) // width):
            state = ways[w * width]
            for turn in range(0, automaton[state + 1]):
                symbol = automaton[state + 2 + 2 * turn]
                if symbol % stride != symbols[i]:
                    continue
                way = between(ways, w * width, (w + 1) * width)
                way[0] = automaton[state + 3 + 2 * turn]
                digits = symbol // stride
                for j in range(2, width):
                    if digits % radix > 0 and (places[i] == 0 or digits % radix > (LARGEST - way[j]) // places[i]):
                        way[1] = 1
                        way[j] = LARGEST
                    else:
                        way[j] += digits % radix * places[i]
                    digits //= radix
                at = 0
                while at < len(longer) and longer[at] != way[0]:
                    at += width
                if at == len(longer):
                    for word in way:
                        longer.append(word)
                elif is_better_way(way, between(longer, at, at + width), stones, sign):
                    for j in range(0, width):
                        longer[at + j] = way[j]
        ways = longer
    best = []
    for w in range(0, len(ways) // width):
        way = between(ways, w * width, (w + 1) * width)
        if automaton[way[0]] == 1 and (len(best) == 0 or is_better_way(way, best, stones, sign)):
            best = way
    if len(best) > 0 and best[1] == 1:
        give_up("a number does not fit in 64 bits")
    return best

def completion(automaton: list, numbers: list):
    way = best_way(automaton, numbers, 1, 1)
    return way[2] if len(way) > 0 else -1

# An automaton reads no negative number, so a field that may be one is raised.
def on_track(field, offset):
    if field > LARGEST - offset:
        give_up("a number does not fit in 64 bits")
    return field + offset
