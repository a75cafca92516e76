from functools import cache

from ssrdesk.store.catalog import Catalog

SAME_SPOT_DECIMALS = 3  # about a hundred metres


def name_towns(catalog: Catalog) -> None:
    """Gives a country and a town to the photos that have a position and lack them."""
    if not (positions := catalog.positions_without_towns()):
        return
    from ssrdesk.photos.places import Gazetteer

    town_at = cache(Gazetteer().town_at)
    named = []
    for item_id, latitude, longitude in positions:
        town = town_at(round(latitude, SAME_SPOT_DECIMALS), round(longitude, SAME_SPOT_DECIMALS))
        named.append((town.country if town else "", town.name if town else "", item_id, latitude, longitude))
    catalog.record_towns(named)
