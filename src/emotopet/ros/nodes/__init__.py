"""One module per node, named as its executable."""
