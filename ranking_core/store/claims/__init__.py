"""The schema `claims`: what each source and file says, and how the best of it becomes the facts."""
