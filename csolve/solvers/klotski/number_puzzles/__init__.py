"""Number puzzles: IDA* with pattern databases, and a sure plan line by line."""
