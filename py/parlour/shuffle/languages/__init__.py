"""One folder a language, behind one `protocol`, over one shared `runtime`."""
