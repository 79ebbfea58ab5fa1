def has_value(target, low, high):
    return target == 0 or (low <= high and target - 1 <= (high - 1) // low and target <= LARGEST // low)

def least_with(target, start, low, high):
    if grundy(start, low, high) == target:
        return start
    if not has_value(target, low, high):
        return -1
    gap = target * low - residue(start, low, high)
    if gap < 0:
        gap = gap + low + high
    return start + gap if gap <= LARGEST - start else -1

def greatest_with(target, end, low, high):
    if grundy(end, low, high) == target:
        return end
    if not has_value(target, low, high):
        return -1
    rest = residue(end, low, high)
    if rest > target * low:
        return end - rest + target * low + (low - 1)
    if rest == end:
        return -1
    return end - rest - 1 - max(0, high - target * low)
