"""Makes the web pages, which are exported to a file or served live."""
