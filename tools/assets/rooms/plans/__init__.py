"""One function for each built-in room."""

from collections.abc import Callable

from ..room import Room
from . import bedrooms, offices, shops, town

PLANS: list[Callable[[], Room]] = [town.living, bedrooms.bedroom, offices.office, shops.shop]
