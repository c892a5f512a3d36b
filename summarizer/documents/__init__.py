"""A document and its blocks: the plain data that readers make and the other stages read."""
