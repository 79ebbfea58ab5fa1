# For each heap, the product of all the others.
def other_images(heaps: list):
    others = [0] * len(heaps)
    for i in range(1, len(heaps)):
        others[i] = multiply(others[i - 1], image(heaps[i - 1]))
    later = 0
    for i in range(len(heaps) - 1, -1, -1):
        others[i] = multiply(others[i], later)
        later = multiply(later, image(heaps[i]))
    return others
