"""Draft a new language's folder from a treebank, the wordnets and any dictionaries."""
