"""The use cases. Each is one transaction, and a refusal stores nothing."""
