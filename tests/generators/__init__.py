"""One random generator for each family. Each draws all its options together, since that is where
faults hide, and `test_coverage.py` fails if an option is left out."""
