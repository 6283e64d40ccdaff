"""Text as people type it, respelt so that the parser sees the words that it was trained on."""
