"""Reads a test, calls the student's function and prints the result."""

from solution import largest  # type: ignore[import]

input()
print(largest([int(word) for word in input().split()]))
