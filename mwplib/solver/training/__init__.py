"""Training a solver in torch, exporting it, and fitting its confidence. Solving a question needs none of this."""
