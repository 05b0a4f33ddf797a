"""One function for each built-in room."""

from collections.abc import Callable

from ..room import Room
from . import (
    bedroom_variants,
    bedrooms,
    halls,
    hospitality,
    offices,
    open_plan,
    rural,
    shops,
    town,
    town_variants,
    work_variants,
)

PLANS: list[Callable[[], Room]] = [
    *(town.living, town.lounge, town.parlour, town.dining, town.kitchen, town.library),
    *(bedrooms.bedroom, bedrooms.master_bedroom, bedrooms.nursery, bedrooms.bathroom),
    *(halls.stair, halls.landing),
    *(rural.cottage, rural.farm_kitchen, rural.cottage_bedroom),
    *(offices.office, offices.boardroom, offices.studio, offices.cubicles),
    *(offices.chambers, offices.canteen, offices.archive, offices.lobby),
    *(shops.shop, shops.bookshop, shops.dress_display, shops.cake_display),
    *(hospitality.restaurant, hospitality.pub, hospitality.cafe),
    *(open_plan.desks, open_plan.desks_narrow, open_plan.loft, open_plan.loft_narrow),
    # Placement draws its lots by index, so these come last.
    *town_variants.PLANS,
    *bedroom_variants.PLANS,
    *work_variants.PLANS,
]
