"""The closest ancestor: annealing finds one, SAT mends it in windows, and SAT proves a bound."""
