"""The public corpora: their files, readers and splits. `registry` lists them."""
