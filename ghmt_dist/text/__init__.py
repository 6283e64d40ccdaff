"""Takes a row apart and puts it together again: blocks, spans, markup, case and spacing."""
