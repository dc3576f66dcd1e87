"""The graph-to-tree model of Tran et al. 2021, in torch."""
