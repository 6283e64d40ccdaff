"""The forest of English candidates, its search, and the English spelling of the winner."""
