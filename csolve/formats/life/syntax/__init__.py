"""One module for the syntax of each format of Life patterns, and the parts that they share."""
