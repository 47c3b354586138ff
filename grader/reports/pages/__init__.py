"""Reports that open in a browser, written by the Jinja templates in `templates/`."""
