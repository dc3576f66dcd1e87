"""The solver that ships, in torch: a graph-to-tree model on a small pretrained encoder."""
