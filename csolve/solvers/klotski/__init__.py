"""The engines for sliding blocks.

`question` says what an engine is asked. The SAT engines start in `planning`, the search engine in
`search`, and the census in `census`. The last two work on packed positions, which `moves` explains.

The search engine has two halves. `exact` proves bounds with `layers`, and `improving` finds plans.
"""
