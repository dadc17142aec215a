"""Sliding blocks as bounded planning: one step, and that step unrolled."""
