def main() -> None:
    # TODO: read the input with input(), and print the answer.
    pass


if __name__ == "__main__":
    main()
