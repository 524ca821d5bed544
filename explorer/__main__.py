"""``python -m explorer``, which is the `explorer` command."""

from explorer.launcher import main

if __name__ == "__main__":
    main()
