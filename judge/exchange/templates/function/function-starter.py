def largest(numbers: list[int]) -> int:
    # TODO: return the largest.
    return numbers[0]
