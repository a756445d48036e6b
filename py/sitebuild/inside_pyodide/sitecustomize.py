"""The first thing that the browser's Python runs."""

from zipimport import zipimporter


def _filename(importer: zipimporter, name: str) -> str:
    """zipimport's own loads the whole module to learn this, so that each is loaded twice."""
    path = f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}"
    return f"{path}/__init__.py" if importer.is_package(name) else f"{path}.py"


zipimporter.get_filename = _filename  # type: ignore[assignment]
