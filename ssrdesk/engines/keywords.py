"""Wang, Song and Zhang's ten categories, in the order of their section 5, as keywords."""

KEYWORD_LABELS = {
    "sky": "Sky",
    "water": "Water",
    "tree_grass": "Trees and grass",
    "falls_river": "Falls and rivers",
    "flower": "Flowers",
    "earth_rock_mountain": "Earth and rock",
    "ice_snow_mountain": "Ice and snow",
    "sunset": "Sunset",
    "night": "Night",
    "shading": "Shade",
}
