import sys


def main() -> int:
    # TODO: replace this loop, which shows the arguments. sys.argv[0] is the program's own name.
    for arg in sys.argv[1:]:
        print(arg)
    return 0  # the exit status


if __name__ == "__main__":
    sys.exit(main())
