"""The syntax of each format of tile files. A reader here only lists what it finds."""
