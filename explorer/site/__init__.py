"""The demo and the course as static pages, which need no kernel."""
