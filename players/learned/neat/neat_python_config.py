"""Translates a config file of neat-python's into our settings."""

import configparser
import re
from typing import Annotated, Any

from msgspec import Meta, structs

from neat.settings import Settings
from players.system.errors import InputError
from players.system.values import read_value

# neat-python's key: our setting
COUNTERPARTS = {
    "pop_size": "population",
    "seed": "seed",
    "feed_forward": "recurrent",
    "activation_default": "output_activation",
    "activation_options": "hidden_activations",
    "activation_mutate_rate": "activation_rate",
    "node_add_prob": "add_node",
    "node_delete_prob": "delete_node",
    "conn_add_prob": "add_connection",
    "conn_delete_prob": "delete_connection",
    "weight_mutate_rate": "weight_rate",
    "weight_replace_rate": "redraw_share",
    "weight_mutate_power": "weight_step",
    "weight_init_stdev": "weight_spread",
    "weight_max_value": "weight_limit",
    "bias_mutate_rate": "bias_rate",
    "bias_replace_rate": "bias_rate",
    "compatibility_disjoint_coefficient": "disjoint_cost",
    "compatibility_weight_coefficient": "weight_cost",
    "max_stagnation": "stale_after",
    "species_elitism": "protected_species",
    "elitism": "elites",
    "survival_threshold": "breeding_share",
}
_TYPES = {field.name: field.type for field in structs.fields(Settings)} | {
    "seed": Annotated[int, Meta(ge=0)]
}
_ANY_ACTIVATION = {("activation_default", "random"), ("activation_default", "none")}


def is_neat_python(text: str) -> bool:
    """TOML may have a `[NEAT]` section too, but not with these keys or sections beside it."""
    signs = r"\[NEAT\]", r"pop_size|fitness_criterion|\[Default"
    return all(re.search(rf"^[ \t]*({sign})", text, re.MULTILINE | re.IGNORECASE) for sign in signs)


def translate(text: str) -> tuple[dict[str, Any], list[str]]:
    """Our settings, and the keys that have no counterpart among them."""
    given = _entries(text)
    if given.get("seed") == "None":  # how neat-python writes that there is none
        del given["seed"]
    values = {}
    for key, raw in given.items():
        if key in COUNTERPARTS and (key, raw.lower()) not in _ANY_ACTIVATION:
            try:
                values[key] = read_value(raw, _TYPES[COUNTERPARTS[key]])
            except InputError as error:
                raise InputError(f"{key} {error}") from error
    settings = {COUNTERPARTS[key]: value for key, value in values.items()}
    if "feed_forward" in values:
        settings["recurrent"] = not values["feed_forward"]
    # There, nudging and redrawing each have a chance. Here, a share of the mutations redraw.
    for gene in ("weight", "bias"):
        keys = f"{gene}_mutate_rate", f"{gene}_replace_rate"
        if values.keys() & keys:
            nudge, redraw = (values.get(key, 0.0) for key in keys)
            settings[f"{gene}_rate"] = rate = round(min(1.0, nudge + redraw), 9)
            if gene == "weight":
                settings["redraw_share"] = round(1 - nudge / rate, 6) if rate else 0.0
    return settings, [key for key in given if key not in values]


def _entries(text: str) -> dict[str, str]:
    """Sections are named after the user's own classes, so only their keys count."""
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_string(text, "the file")
    except configparser.Error as error:
        cause = " ".join(str(error).split())
        raise InputError(f"this neat-python config cannot be read. {cause}") from error
    return {key: value for section in parser.values() for key, value in section.items()}
