def gcd(a, b):
    while b != 0:
        rest = a % b
        a = b
        b = rest
    return abs(a)

def floor_div(a, b):
    return a // b - int(a % b != 0 and (a < 0) != (b < 0))

def floor_mod(a, b):
    rest = 0 if b == -1 else a % b
    return rest + b if rest != 0 and (rest < 0) != (b < 0) else rest

def pow_mod(base, exponent, modulus):
    power = 1
    while exponent > 0:
        if exponent % 2 == 1:
            power = mul_mod(power, base, modulus)
        base = mul_mod(base, base, modulus)
        exponent //= 2
    return power

# Miller-Rabin. These bases decide every n below 2^64, and the first four every n below 3 * 10^9.
def is_prime(n):
    if n < 2:
        return False
    for base in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]:
        if n % base == 0:
            return n == base
        if base > 7 and n < 3000000000:
            break
        twos = trailing_zeros(n - 1)
        x = pow_mod(base, (n - 1) >> twos, n)
        if x == 1:
            continue
        while twos > 1 and x != n - 1:
            x = mul_mod(x, x, n)
            twos -= 1
        if x != n - 1:
            return False
    return True

# Pollard's rho: a proper factor of a composite n.
def some_factor(n):
    x, anchor, shift, product, steps = 2, 2, 1, 1, 0
    while steps % 64 != 0 or gcd(product, n) == 1:
        x = abs(mul_mod(x, x, n) - shift)
        extended = mul_mod(product, abs(x - anchor), n)
        if extended != 0:
            product = extended
        elif x == anchor:
            shift += 1
        steps += 1
        if steps & (steps - 1) == 0:
            anchor = x
    return gcd(product, n)

# In rising order, with repeats.
def prime_factors(n):
    factors = []
    trial = 2
    while trial < 1000 and trial * trial <= n:
        while n % trial == 0:
            factors.append(trial)
            n //= trial
        trial += 1 + trial % 2
    while n > 1:
        factor = n
        while factor >= trial * trial and not is_prime(factor):
            factor = some_factor(factor)
        factors.append(factor)
        n //= factor
    factors.sort()
    return factors

# In rising order.
def divisors(n):
    if n < 1:
        return []
    found = [1]
    previous, start = 0, 0
    for prime in prime_factors(n):
        count = len(found)
        # A repeated prime extends only the divisors that its last copy made.
        if prime != previous:
            start = 0
        for i in range(start, count):
            found.append(found[i] * prime)
        previous, start = prime, count
    found.sort()
    return found
