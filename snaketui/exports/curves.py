"""A run's learning curves, in the form that a file's ending asks for."""

from players.learned.save import Save
from players.system.errors import InputError
from snaketui.exports.curves_svg import curves_svg
from snaketui.exports.tables import curve_rows, rows_as_csv

CURVE_ENDINGS = (".svg", ".csv")


def check_curves(save: Save, name: str) -> None:
    if not save.history:
        raise InputError(f"{name} has no learning curves, as it has not been trained here.")


def curves_file(save: Save, name: str, ending: str) -> bytes:
    check_curves(save, name)
    if ending.lower() not in CURVE_ENDINGS:
        raise InputError("Name a file that ends in .csv for a table, or in .svg for a figure.")
    if ending.lower() == ".csv":
        return rows_as_csv(curve_rows(save))
    return curves_svg(save, name).encode()
