"""`csolve life search`: its task, its family, and the views and checks of a find."""
