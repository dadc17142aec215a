"""Lists the kinds of puzzle. Each is imported only when it is used."""

FAMILIES = {
    "tiles": "csolve.tasks.tiles.family:Tiles",
    "life": "csolve.tasks.life.family:Life",
    "klotski": "csolve.tasks.klotski.family:SlidingBlocks",
    "life search": "csolve.tasks.life.searches.family:Searches",
}
