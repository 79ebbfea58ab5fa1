def option_image(option: list):
    total = 0
    for at in heap_starts(option):
        copies, power = option[at], image(option[at + 2])
        while copies > 0:
            if copies % 2 == 1:
                total = multiply(total, power)
            power = multiply(power, power)
            copies //= 2
    return total
