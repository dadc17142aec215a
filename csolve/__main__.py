"""`python -m csolve`."""

from csolve.cli.main import main

if __name__ == "__main__":
    main()
