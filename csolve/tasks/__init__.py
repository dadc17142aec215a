"""The runner, and a task for each command. Tasks join readers, engines, checkers and drawings."""
