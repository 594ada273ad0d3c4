"""A match in a browser, for each page that starts or shows one."""
