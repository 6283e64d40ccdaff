"""Phase 2: named passes from UD tree to UD tree. order.py lists them."""
