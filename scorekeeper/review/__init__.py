"""Questions about past parties, answered from the stored results."""
