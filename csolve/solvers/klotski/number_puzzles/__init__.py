"""Number puzzles: IDA* with pattern databases, and a quick plan built line by line."""
