"""What a command shows and writes: answers, progress and files."""
