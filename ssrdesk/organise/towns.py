from ssrdesk.store.catalog import Catalog


def name_towns(catalog: Catalog) -> None:
    """Gives a country and a town to the photos that have a position and lack them."""
    rows = catalog.database.rows(
        "SELECT id, latitude, longitude FROM items WHERE town IS NULL AND latitude IS NOT NULL"
    )
    if not rows:
        return
    from ssrdesk.photos.places import Gazetteer

    gazetteer = Gazetteer()
    spots = {(round(latitude, 3), round(longitude, 3)) for _, latitude, longitude in rows}
    towns = {spot: gazetteer.town_at(*spot) for spot in spots}
    with catalog.database.transaction() as connection:
        for photo_id, latitude, longitude in rows:
            town = towns[round(latitude, 3), round(longitude, 3)]
            connection.execute(
                "UPDATE items SET country = ?, town = ? WHERE id = ? AND latitude = ? AND longitude = ?",
                [*((town.country, town.name) if town else ("", "")), photo_id, latitude, longitude],
            )
