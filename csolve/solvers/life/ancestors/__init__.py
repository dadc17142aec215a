"""Life backwards: exact ancestors, Gardens of Eden and orphans."""
