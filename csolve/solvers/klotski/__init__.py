"""The engines for sliding blocks.

`question` says what an engine is asked. The SAT engines start in `sat.planning`, the search engine
in `compiled_search`, the census in `exhaustive.census`, and the maker of levels in `levels.making`.
The last three work on packed positions, which `packed.moves` explains.

The search engine has two halves. `exhaustive.breadth_first` proves lower bounds, and
`heuristic.improving` finds plans. For a number puzzle, `number_puzzles.ida_star` proves the bounds.
"""
