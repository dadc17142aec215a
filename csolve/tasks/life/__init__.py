"""The commands for Life."""
